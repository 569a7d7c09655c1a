package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// defineClass evaluates what a class declaration runs at once.
func (a *Analysis) defineClass(node *tsgo.Node) Values {
	class := a.closure(node, a.Frame)
	a.addClasses(class[0], a.Eval(tsgo.GetClassExtendsHeritageElement(node)))
	for _, member := range node.Members() {
		switch isStatic := tsgo.HasStaticModifier(member); {
		case member.Kind == tsgo.KindClassStaticBlockDeclaration:
			a.exec(member.AsClassStaticBlockDeclaration().Body)
		case member.Kind == tsgo.KindPropertyDeclaration && isStatic:
			a.setNamed(class, Assigned, member.Name(), a.Eval(member.Initializer()))
		case tsgo.IsFunctionLike(member) && member.Body() != nil:
			// Every method is made now, so that one which nothing calls still runs.
			if method := a.closure(member, a.Frame); isStatic {
				a.setNamed(class, roleOf(member), member.Name(), method)
			} else {
				a.setNamed(a.prototypeOf(class[0]), roleOf(member), member.Name(), method)
			}
		}
	}
	return class
}

// roleOf tells a method from an accessor.
func roleOf(function *tsgo.Node) Role {
	switch function.Kind {
	case tsgo.KindGetAccessor:
		return Getter
	case tsgo.KindSetAccessor:
		return Setter
	}
	return Written
}

func (h *Heap) addClasses(v *Value, classes Values) {
	before := len(v.Classes)
	v.Classes = v.Classes.Plus(classes)
	h.isDirty = h.isDirty || len(v.Classes) > before && v.readPass == h.pass
}

// prototypeOf is the object that holds the methods of a class or a constructor function.
func (a *Analysis) prototypeOf(class *Value) Values {
	return Values{class.Frame.Make(class.Node, "prototype", Object)}
}

// thisValues is what "this" means at a node.
func (a *Analysis) thisValues(node *tsgo.Node) Values {
	owner := tsgo.FindAncestor(node, func(around *tsgo.Node) bool {
		return hasOwnThis(around) || around.Kind == tsgo.KindClassStaticBlockDeclaration || around.Kind == tsgo.KindPropertyDeclaration
	})
	f := a.frameWithThis()
	if !isFrame(owner) && (owner.Kind != tsgo.KindPropertyDeclaration || tsgo.HasStaticModifier(owner)) {
		// A class's static parts run in the frame around it.
		for f = a.Frame; f.outer != nil && f.Scope.Pos() > owner.Parent.Pos(); {
			f = f.outer
		}
		return a.closure(owner.Parent, f)
	}
	return a.Get(&f.this)
}

func (f *Frame) frameWithThis() *Frame {
	for f.outer != nil && f.Scope.Kind == tsgo.KindArrowFunction {
		f = f.outer
	}
	return f
}

// superclasses is what "super" means here.
func (a *Analysis) superclasses() Values {
	for f := a.Frame; f.outer != nil; f = f.outer {
		if tsgo.IsClassLike(f.Scope.Parent) {
			return a.closure(f.Scope.Parent, f.outer)[0].Classes
		}
	}
	return nil
}

// instantiate is "new", on a class or a constructor function.
func (a *Analysis) instantiate(class *Value, c Call) Values {
	instance := Values{a.Make(c.Node, "new"+c.role, Object)}
	a.addClasses(instance[0], Values{class})
	class.instances = class.instances.Plus(instance)
	return instance.Plus(a.constructOne(instance, class, c).Without(func(v *Value) bool { return v.Kind == Primitive }))
}

// construct runs the constructors of the classes that an instance's own extends.
func (a *Analysis) construct(instance, classes Values, c Call) {
	c.isBranch = !a.isTrunk && a.isFrugal
	for _, class := range classes {
		switch {
		case class.Kind == Class || class.IsClosure():
			a.constructOne(instance, class, c)
		case isError(class):
			a.assignAll(instance, c.Arg(1), c.Node) // super(message, { cause })
		default:
			c.receiver = instance
			a.unfollowed(c)
		}
	}
}

// constructOne runs a constructor and the field initializers, and gives what the constructor returns.
func (a *Analysis) constructOne(instance Values, class *Value, c Call) (returned Values) {
	if c.receiver = instance; class.Kind != Class {
		return a.resultOf(a.Enter(class, c), c)
	}
	account := a.calls.of(class.Node)
	constructor := tsgo.FindConstructorDeclaration(class.Node)
	if constructor != nil {
		returned = a.resultOf(a.Enter(a.closure(constructor, class.Frame)[0], c), c)
	}
	if account.running != nil {
		a.Put(&account.running.this, instance) // class Node { next = new Node() }
		return returned
	}
	f, _ := a.frameFor(class, c)
	if account.running, account.lastPass = f, a.pass; constructor == nil {
		a.construct(instance, class.Classes, c)
	}
	saved := a.Context
	a.Context, f.lastPass, f.isTrunk = Context{Frame: f}, a.pass, !c.isBranch
	a.Put(&f.this, instance)
	for _, member := range class.Node.Members() {
		if member.Kind == tsgo.KindPropertyDeclaration && !tsgo.HasStaticModifier(member) && member.Initializer() != nil {
			a.setNamed(a.Get(&f.this), Assigned, member.Name(), a.annotate(a.Eval(member.Initializer()), member.Type(), member.Initializer()))
		}
	}
	a.Context, account.running = saved, nil
	return returned
}

// inheritedProperties finds a name in some classes, or else in those that they extend.
// It also gives the classes that are not the program's own, where the search ended.
func (a *Analysis) inheritedProperties(classes Values, name string, isStatic bool) (found []*Property, foreign Values) {
	for _, class := range classes {
		if class.Kind != Class && !class.IsClosure() {
			foreign = append(foreign, class) // class Failure extends Error
			continue
		}
		if class.isBusy {
			continue // a class that extends itself
		}
		holders := Values{class}
		if !isStatic { // Old.prototype = { ... }
			holders = a.prototypeOf(class).Plus(a.heldBy(a.Layout("prototype", class).Properties))
		}
		own := a.Layout(name, holders...).Properties
		if found = append(found, own...); !slices.ContainsFunc(own, func(p *Property) bool { return p.Role != Computed }) {
			parents := holders.Each(func(holder *Value) Values { return holder.Classes })
			class.isBusy = true
			more, others := a.inheritedProperties(class.Classes.Plus(parents), name, isStatic)
			class.isBusy = false
			found, foreign = append(found, more...), append(foreign, others...)
		}
	}
	return found, foreign
}

// inherited finds a method or runs a getter, in the classes of a receiver.
func (a *Analysis) inherited(receiver, classes Values, name string, node *tsgo.Node) Values {
	if classes == nil {
		return nil
	}
	properties, foreign := a.inheritedProperties(classes, name, receiver.Has(Class))
	found := foreign.Each((*Value).unknownPart)
	for _, p := range properties {
		found = found.Plus(a.ValuesOf(p, receiver, node))
	}
	return found
}
