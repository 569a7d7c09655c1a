package loading

import (
	"cmp"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
)

// namesClient goes by the name alone, as the loader does: sdk.Client(...) is taken for the element.
func namesClient(node *tsgo.Node) bool {
	if is(node, tsgo.KindPropertyAccessExpression) {
		node = node.Name()
	}
	return is(node, tsgo.KindIdentifier, tsgo.KindStringLiteral) && node.Text() == clientElement
}

// clientProps is the place of the props in Client(props) or h(Client, props), and -1 in any other call.
func clientProps(call *tsgo.Node) int {
	switch callee := inner(call.Expression()); {
	case namesClient(callee):
		return 0
	case isNamed(callee, "h") && namesClient(argument(call, 0)):
		return 1
	}
	return -1
}

// checkClients looks at every Client in a file, whether or not a hook reaches it.
func (s *scan) checkClients(in *script) {
	for _, node := range in.notable {
		switch {
		case node.Kind == tsgo.KindCallExpression && clientProps(node) >= 0:
			s.checkClient(in, node.Expression(), propertiesOf(argument(node, clientProps(node))))
		case is(node, tsgo.KindJsxOpeningElement, tsgo.KindJsxSelfClosingElement) && namesClient(node.TagName()):
			s.checkClient(in, node.TagName(), node.Attributes().Properties())
		}
	}
}

func (s *scan) checkClient(in *script, element *tsgo.Node, props []*tsgo.Node) {
	var module, laterSpread *tsgo.Node
	for _, prop := range props {
		if key, _ := keyOf(prop); key == "module" {
			module, laterSpread = prop, nil
		} else if is(prop, tsgo.KindSpreadAssignment, tsgo.KindJsxSpreadAttribute) {
			laterSpread = prop
		}
	}
	if module == nil {
		s.report(clientModule, in.at(element), "%s has no module written in its props", clientElement)
		return
	}
	value := valueOf(module)
	if module.Kind == tsgo.KindJsxAttribute {
		if value = module.Initializer(); is(value, tsgo.KindJsxExpression) {
			value = value.Expression()
		}
	}
	path, isLiteral := in.literal(value)
	switch file, at := in.file.Folder().Join(path), in.at(cmp.Or(value, module)); {
	case laterSpread != nil:
		s.report(clientModule, in.at(laterSpread), "A spread comes after a %s's module", clientElement)
	case !isLiteral:
		s.report(clientModule, at, "A %s's module is not a string literal", clientElement)
	case !isRelative(path) || !workspace.IsSource(path) || s.isOutside(file):
		s.report(clientModule, at, "%q is not a relative path to a script of the plugin, with its ending", path)
	case IsAbsent(file.Check()):
		s.report(clientFile, at, "There is no file %q", path)
	default:
		if client := s.open(file); client != nil {
			if !client.isChecked {
				s.link(client)
			}
			if !hasOneComponent(client) {
				s.report(clientFile, at, "%q has no default export, nor just one that is named like a component", path)
			}
		}
	}
}

var componentName = lazy.Regexp(`^[A-Z][A-Z0-9]*[a-z][A-Za-z0-9]*$`)

func hasOneComponent(client *script) bool {
	count := 0
	for name, declaration := range client.ownExports().named {
		if name == "default" {
			return true
		}
		if componentName().MatchString(name) && declaration.Kind != tsgo.KindModuleDeclaration {
			count++
		}
	}
	return count == 1
}
