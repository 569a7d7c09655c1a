package flow

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// defineClass evaluates what a class declaration runs at once.
func (a *analysis) defineClass(node *tsgo.Node) values {
	class := a.closure(node, a.frame)
	if clauses := node.ClassLikeData().HeritageClauses; clauses != nil {
		for _, clause := range clauses.Nodes {
			if heritage := clause.AsHeritageClause(); heritage.Token == tsgo.KindExtendsKeyword && len(heritage.Types.Nodes) > 0 {
				class[0].classes = union(class[0].classes, a.eval(heritage.Types.Nodes[0]))
			}
		}
	}
	for _, member := range node.Members() {
		switch isStatic := tsgo.HasStaticModifier(member); {
		case member.Kind == tsgo.KindClassStaticBlockDeclaration:
			a.exec(member.AsClassStaticBlockDeclaration().Body)
		case member.Kind == tsgo.KindPropertyDeclaration && isStatic:
			a.setNamed(class[0], assigned, member.Name(), a.eval(member.Initializer()))
		case tsgo.IsFunctionLike(member) && member.Body() != nil:
			if method := a.closure(member, a.frame); isStatic {
				a.setNamed(class[0], property, member.Name(), method)
			}
		}
	}
	return class
}

// this is the receiver of the nearest function that has its own.
func (a *analysis) this() values {
	f := a.frame
	for f.outer != nil && f.node.Kind == tsgo.KindArrowFunction {
		f = f.outer
	}
	return a.get(&f.this)
}

// enclosingClass is the class that a frame is a method or the constructor of.
func (a *analysis) enclosingClass(f *frame) *value {
	for ; f.outer != nil; f = f.outer {
		if tsgo.IsClassLike(f.node.Parent) {
			return a.closure(f.node.Parent, f.outer)[0]
		}
	}
	return nil
}

func (a *analysis) superclasses() values {
	if class := a.enclosingClass(a.frame); class != nil {
		return class.classes
	}
	return nil
}

// instancesOf is what an uncalled method could be called on.
func (a *analysis) instancesOf(method *value) values {
	return a.closure(method.node.Parent, method.frame)[0].instances
}

func (a *analysis) instantiate(class *value, c call) values {
	instance := a.made(c.node, "new"+c.role, objectKind)
	instance.classes = union(instance.classes, values{class})
	class.instances = union(class.instances, values{instance})
	a.construct(values{instance}, values{class}, c)
	return values{instance}
}

// construct runs the field initializers and the constructors of classes.
func (a *analysis) construct(instance, classes values, c call) {
	c.this = instance
	for _, class := range classes {
		if class.kind != classKind || a.active[class.node] != nil {
			continue
		}
		a.active[class.node], a.called[class.node] = a.frame, a.pass
		var constructor *tsgo.Node
		for _, member := range class.node.Members() {
			if member.Kind == tsgo.KindConstructor && member.Body() != nil {
				constructor = member
			}
		}
		if constructor == nil {
			a.construct(instance, class.classes, c)
		} else {
			a.enter(a.closure(constructor, class.frame)[0], c)
		}
		a.initializeFields(instance, class, c)
		delete(a.active, class.node)
	}
}

func (a *analysis) initializeFields(instance values, class *value, c call) {
	f, _ := a.frameFor(class, c)
	saved := a.context
	a.context, f.pass = context{frame: f}, a.pass
	a.put(&f.this, instance)
	for _, member := range class.node.Members() {
		if member.Kind == tsgo.KindPropertyDeclaration && !tsgo.HasStaticModifier(member) && member.Initializer() != nil {
			if name, isPlain := plainName(member.Name()); isPlain {
				a.setField(instance, []string{name}, member.Name(), a.annotate(a.eval(member.Initializer()), member.Type()))
			}
		}
	}
	a.context = saved
}

// method finds a method or runs a getter, in some classes or those they extend.
func (a *analysis) method(receiver *value, classes values, name string, node *tsgo.Node) values {
	return classes.each(func(class *value) values {
		if class.kind != classKind {
			return unknown
		}
		if class.isBusy {
			return nil // a class that extends itself
		}
		for _, member := range class.node.Members() {
			if text, _ := plainName(member.Name()); text != name || !tsgo.IsFunctionLike(member) || member.Body() == nil || member.Kind == tsgo.KindSetAccessor {
				continue
			}
			method := a.closure(member, class.frame)
			if member.Kind == tsgo.KindGetAccessor && receiver != nil {
				return a.call(method, call{node: node, name: node, this: values{receiver}})
			}
			return method
		}
		class.isBusy = true
		defer func() { class.isBusy = false }()
		return a.method(receiver, class.classes, name, node)
	})
}
