package audit

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"moddrift/internal/lazy"
)

//go:embed table.yaml
var tableText string

// A table is what is known of the API's members and of the machine. No other file names any.
type table struct {
	// Reach lists the methods at each level.
	Reach []words
	// Calls are by method or global, Tool is a tool's input, and Elements are by name.
	Calls    map[string]roles
	Tool     roles
	Elements map[string]roles
	// Names are the placeholders of methods' results and of fields.
	Names             map[string]string
	Metadata, Details words
	Events            map[string]event
	// Conversation lists the subjects that make up the whole of one.
	Conversation []string
	Changes      []change
	ToolMakers   words `yaml:"toolMakers"`
	Dialogs      words
	ToolsThatRun words `yaml:"toolsThatRun"`
	ToolsThatAct words `yaml:"toolsThatAct"`
	Programs     struct {
		Shells, Interpreters, Wrappers, Installers, Downloaders, Connectors, Addressees, Readers, Copiers, Echoers, Digests words
	}
	// CommandOptions are by program. Each pattern ends where a line of Shell, or the words of an Argv, start.
	CommandOptions map[string]struct{ Shell, Argv *pattern } `yaml:"commandOptions"`
	// IdleFields are those of a part that do not change what it runs.
	IdleFields  words `yaml:"idleFields"`
	Patterns    map[string]*pattern
	CommonWords words `yaml:"commonWords"`
	KeyWords    words `yaml:"keyWords"`
	ModelHosts  words `yaml:"modelHosts"`
	Owners      map[string]words
}

// roles say what a call does with its arguments. Each lists places, such as "1.headers"
// for that field of the second argument. In a tool's input or an element's props, a place is a field.
type roles struct {
	// URL or Server is where Credentials and Body are sent. Receiver names a fixed one.
	URL, Server, Credentials, Body words
	// With a Socket, it stays on this machine.
	Socket   words
	Receiver string
	// Argv or Shell is run. Child is a program that another call started. Code is run in the mod itself.
	Argv, Shell, Stdin, Environment, Child, Code words
	// Content goes into the file that it Writes, the Variable or the store's Key. Path is only looked at.
	Reads, Writes, Path, Variable, Key, Content words
	// Setting is the one that it reads. Tool is a tool's input. Owner is the plugin that it acts on.
	Setting, Tool, Owner words
	// Instructions are followed by the model, and a Question is put to the user.
	Instructions, Question words
	// Its result is of the kind that it Gives, is Called so, and may repeat what it Echoes.
	Gives  kind
	Called string
	Echoes words
	Spends bool
	Marks  []mark
}

// A mark is a flag that a call or a change earns by itself.
type mark struct {
	// When is a place and what it holds, as in "0.asUser=true". If it is empty, any call counts.
	When     string
	Rule     string
	Severity string
	Says     string
}

// An event's Subject is what one occurrence is, and By the field that tells which.
type event struct {
	Subject, By string
	// Content lists the fields of its input and result that hold the conversation, the main one first, or is "all".
	Content words
	// Input is "tool" if it is a tool's input, and Output is the result's field that replaces that.
	Input, Output string
	// These are answers, each a field and perhaps its value. Wording is the field that explains one to the user.
	Approves, Refuses, Asks words
	Wording                 string
	// Labels are the fields of a result that only say who answered.
	Labels words
	// Acts is set where next does the thing itself.
	Acts bool
	// IsOthers is set where other mods raise it. IsQuiet is set where hearing it tells little, and
	// IsAnswered where a mod answers its own.
	// HearsAll is set where a hook with no matcher hears all that is said or typed.
	HearsAll   bool `yaml:"hearsAll"`
	IsOthers   bool `yaml:"isOthers"`
	IsQuiet    bool `yaml:"isQuiet"`
	IsAnswered bool `yaml:"isAnswered"`
}

// A change is to one of some Fields, in a hook on one of some Events, and perhaps Only for some tools or sites.
type change struct {
	Events, Only, Fields words
	Mark                 mark `yaml:",inline"`
}

// words are written with white space between them.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	*w = strings.Fields(node.Value)
	return nil
}

func (w words) has(word string) bool { return slices.Contains(w, word) }

// A pattern is compiled when it is first needed.
type pattern struct{ compiled func() *regexp.Regexp }

func (p *pattern) UnmarshalYAML(node *yaml.Node) error {
	p.compiled = lazy.Regexp("(?i)" + strings.Join(strings.Fields(node.Value), ""))
	return nil
}

var known = sync.OnceValue(func() *table {
	var t table
	decoder := yaml.NewDecoder(strings.NewReader(tableText))
	decoder.KnownFields(true)
	if err := decoder.Decode(&t); err != nil {
		panic(err) // the tests load it
	}
	return &t
})

// looksLike reports whether a text matches one of the table's patterns.
func looksLike(name, text string) bool {
	const longest = 4096 // no name, path or label is near it
	return known().Patterns[name].compiled().MatchString(text[:min(len(text), longest)])
}

// reachOf rates a method such as $.fs.read.
func reachOf(method string) (reach Reach, isRated bool) {
	level := slices.IndexFunc(known().Reach, func(methods words) bool { return methods.has(strings.TrimPrefix(method, "$.")) })
	return Reach(max(level, 0)), level >= 0
}
