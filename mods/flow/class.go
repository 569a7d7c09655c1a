package flow

import tsgo "github.com/microsoft/typescript-go/moddrift"

// defineClass evaluates what a class declaration runs at once.
func (a *Analysis) defineClass(node *tsgo.Node) Values {
	class := a.closure(node, a.Frame)
	class[0].Classes = class[0].Classes.Plus(a.Eval(tsgo.GetClassExtendsHeritageElement(node)))
	for _, member := range node.Members() {
		switch isStatic := tsgo.HasStaticModifier(member); {
		case member.Kind == tsgo.KindClassStaticBlockDeclaration:
			a.exec(member.AsClassStaticBlockDeclaration().Body)
		case member.Kind == tsgo.KindPropertyDeclaration && isStatic:
			a.setNamed(class, Assigned, member.Name(), a.Eval(member.Initializer()))
		case tsgo.IsFunctionLike(member) && member.Body() != nil:
			// Every method is made now, so that one which nothing calls still runs.
			if method := a.closure(member, a.Frame); isStatic {
				a.setNamed(class, Written, member.Name(), method)
			}
		}
	}
	return class
}

// thisValues is the receiver of the nearest function that has its own.
func (a *Analysis) thisValues() Values {
	f := a.Frame
	for f.outer != nil && f.Scope.Kind == tsgo.KindArrowFunction {
		f = f.outer
	}
	return a.Get(&f.this)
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

func (a *Analysis) instantiate(class *Value, c Call) Values {
	instance := Values{a.Make(c.Node, "new"+c.role, Object)}
	instance[0].Classes, class.instances = instance[0].Classes.Plus(Values{class}), class.instances.Plus(instance)
	a.construct(instance, Values{class}, c)
	return instance
}

// construct runs the constructors and the field initializers of classes.
func (a *Analysis) construct(instance, classes Values, c Call) {
	c.receiver = instance
	for _, class := range classes.Only(Class) {
		account := a.calls.of(class.Node)
		if account.running != nil {
			continue // class Node { next = new Node() }
		}
		account.running, account.lastPass = a.Frame, a.pass
		if constructor := tsgo.FindConstructorDeclaration(class.Node); constructor != nil {
			a.Enter(a.closure(constructor, class.Frame)[0], c)
		} else {
			a.construct(instance, class.Classes, c)
		}
		a.initializeFields(instance, class, c)
		account.running = nil
	}
}

func (a *Analysis) initializeFields(instance Values, class *Value, c Call) {
	f, _ := a.frameFor(class, c)
	saved := a.Context
	a.Context, f.lastPass = Context{Frame: f}, a.pass
	a.Put(&f.this, instance)
	for _, member := range class.Node.Members() {
		if _, isPlain := PlainName(member.Name()); isPlain && member.Kind == tsgo.KindPropertyDeclaration && !tsgo.HasStaticModifier(member) && member.Initializer() != nil {
			a.setNamed(instance, Assigned, member.Name(), a.host.Annotate(a.Eval(member.Initializer()), member.Type()))
		}
	}
	a.Context = saved
}

// method finds a method or runs a getter, in some classes or those that they extend.
func (a *Analysis) method(receiver, classes Values, name string, node *tsgo.Node) Values {
	return classes.Each(func(class *Value) Values {
		if class.Kind != Class {
			return Anything // class Failure extends Error
		}
		if class.isBusy {
			return nil // a class that extends itself
		}
		for _, member := range class.Node.Members() {
			if text, _ := PlainName(member.Name()); text != name || !tsgo.IsFunctionLike(member) || member.Body() == nil || member.Kind == tsgo.KindSetAccessor {
				continue
			}
			method := a.closure(member, class.Frame)
			if member.Kind == tsgo.KindGetAccessor && receiver != nil {
				return a.Invoke(method, Call{Node: node, Callee: node, receiver: receiver})
			}
			return method
		}
		class.isBusy = true
		defer func() { class.isBusy = false }()
		return a.method(receiver, class.Classes, name, node)
	})
}
