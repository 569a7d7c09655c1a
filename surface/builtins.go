package surface

import "strings"

var builtinMembers = map[Kind]map[string]bool{
	Object: nameSet(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf`),
	String: nameSet(`length at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf
		localeCompare match matchAll normalize padEnd padStart repeat replace replaceAll search slice split startsWith
		substr substring toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase toWellFormed trim trimEnd trimLeft
		trimRight trimStart`),
	Number: nameSet(`toExponential toFixed toPrecision`),
	Array: nameSet(`length at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat
		flatMap forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some
		sort splice toReversed toSorted toSpliced unshift values with`),
	Promise:  nameSet(`then catch finally`),
	Stream:   nameSet(`next return throw`),
	Function: nameSet(`apply bind call`),
}

func nameSet(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// HasBuiltin reports whether JavaScript itself gives values of the kind a member.
func (k Kind) HasBuiltin(name string) bool {
	return builtinMembers[k][name] || !k.IsOpaque() && builtinMembers[Object][name]
}

// IsBuiltin reports whether JavaScript gives values of any kind the member.
func IsBuiltin(name string) bool {
	for _, names := range builtinMembers {
		if names[name] {
			return true
		}
	}
	return false
}
