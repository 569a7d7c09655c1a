package advisories

// A Recipe says how to rewrite the uses of a member that the advisory's release removed or
// deprecated, where the declarations alone do not show it.
type Recipe struct {
	// Member is the old member, as surface.ParseMember reads it.
	Member string `yaml:"member"`
	// Becomes is the new name: one word for a field or a type, and "noun.method" for a method.
	Becomes string `yaml:"becomes"`
	// Wraps is the field of the new method's argument that takes the old one's argument.
	Wraps string `yaml:"wraps"`
	// Values maps each literal that can be carried over to its new spelling, both as code.
	Values map[string]string `yaml:"values"`
	// MovesUp is set for a field that now stands beside the object that it was in.
	MovesUp bool `yaml:"moves-up"`
}

// IsPlainRename is true where nothing but the name changes.
func (r Recipe) IsPlainRename() bool { return r.Wraps == "" && r.Values == nil && !r.MovesUp }

// RecipesOf lists the recipes of a release's advisories.
func RecipesOf(version string) (recipes []Recipe) {
	for _, advisory := range parseSome(version, func(e entry) bool { return e.hasRecipes }) {
		recipes = append(recipes, advisory.Recipes...)
	}
	return recipes
}
