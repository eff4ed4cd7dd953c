package catalog

// Style is a Markdown file in an output-styles folder.
var Style = &Kind{
	Noun:    "output style",
	Places:  StylePlaces,
	Like:    PluginStyle,
	Skipped: "won't load this output style",
	Keyless: withoutStyleKeys,
	Defines: NamesStyles,
	Prose:   true,
	Root:    &Field{Type: Map, Fields: []*Field{styleName, styleDescription, styleKeepsCoding}},
}

// PluginStyle is a Markdown file among a plugin's output styles.
var PluginStyle = &Kind{
	Noun:    "plugin output style",
	Places:  PluginStylePlaces,
	Skipped: "won't load this output style",
	Keyless: withoutStyleKeys,
	Defines: NamesStyles,
	Prose:   true,
	Root: &Field{Type: Map, Fields: []*Field{styleName, styleDescription, styleKeepsCoding,
		{
			Name:  "force-for-plugin",
			Type:  Boolean,
			Loose: YesOrNo,
			Doc:   "Applies this style whenever its plugin is enabled, whatever `outputStyle` says.",
		},
	}},
}

// KeyOutputStyle is the setting that chooses a style by its name.
const KeyOutputStyle = "outputStyle"

const withoutStyleKeys = "this style goes by its file's name, and removes the built-in coding instructions"

var (
	styleName = &Field{
		Name:     "name",
		Loose:    FromScalar,
		Harmless: true,
		Without:  "this style goes by its file's name",
		Doc:      "The name that `outputStyle` must give, case included. It replaces the file's name.",
	}
	styleDescription = &Field{
		Name:     "description",
		Loose:    FromScalar,
		Harmless: true,
		Doc:      "Shown beside the name when the user picks a style.",
	}
	styleKeepsCoding = &Field{
		Name:     "keep-coding-instructions",
		Type:     Boolean,
		Loose:    YesOrNo,
		Harmless: true,
		Without:  "this style removes the built-in coding instructions",
		Doc:      "Keeps the system prompt's section on coding tasks, which a style otherwise removes.",
	}
)
