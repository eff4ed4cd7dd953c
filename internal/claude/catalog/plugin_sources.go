package catalog

// ListedPlugin is a plugin in a marketplace that is written out in settings. Its source must also be a map.
var ListedPlugin = &Field{Type: Map, Fields: []*Field{
	{Name: "name", Required: true, Refuses: Empty, Forbids: " "}, pluginSource,
	{Name: "description"}, pluginVersion, {Name: "strict", Type: Boolean}, {Name: "headers", Type: Map, Each: someText},
	headersHelper,
}}

var pluginSource = &Field{
	Name:     "source",
	Required: true,
	Accepts:  `a path that starts with "./", or a map`,
	Doc:      "Where the plugin is.",
	Or: &Field{
		Type:     Map,
		Fields:   remoteFields,
		Variants: []Variant{onGitHub, inGit, inGitFolder, onNPM, inArchive, fromCommand},
	},
}

var remoteFields = []*Field{SourceKind}

// SourceKind is the key that says where a remote plugin comes from.
var SourceKind = &Field{
	Name:  "source",
	Type:  Word,
	Words: []string{"github", "url", "git-subdir", "npm", "archive", "command"},
	Doc:   "The kind of place that the plugin comes from.",
	// The client's own mark on a source that it can't install. It has no variant, but skips no file.
	Synonyms: []string{"unsupported"},
	Earlier: &Field{
		Until:   v21 + 229,
		Type:    Word,
		Words:   []string{"github", "url", "git-subdir", "npm", "archive"},
		Earlier: &Field{Until: v21 + 224, Type: Word, Words: []string{"github", "url", "git-subdir", "npm"}},
	},
}

var (
	onGitHub = Variant{
		Words:  []string{"github"},
		Fields: []*Field{{Name: "repo", Required: true, Doc: "The repository, as OWNER/NAME."}, gitRef, gitCommit},
	}
	inGit       = Variant{Words: []string{"url"}, Fields: []*Field{gitURL, gitRef, gitCommit}}
	inGitFolder = Variant{Words: []string{"git-subdir"}, Fields: []*Field{
		gitURL,
		{Name: "path", Required: true, Refuses: Empty, Doc: "The plugin's folder in the repository."},
		gitRef,
		gitCommit,
	}}
	onNPM = Variant{Words: []string{"npm"}, Fields: []*Field{
		{Name: "package", Required: true, Doc: "The package's name."},
		{Name: "version", Doc: "A version, or a range of them."},
		{Name: "registry", Type: URL, Accepts: webAddress, Doc: "Where the package is published."},
	}}
	inArchive = Variant{Words: []string{"archive"}, Fields: []*Field{
		{Name: "url", Required: true, Starts: "https://", Accepts: webAddress, Doc: "Where the zip file is."},
		{Name: "sha256", Check: FileDigest, Doc: "The zip file's checksum."},
	}}
	fromCommand = Variant{Words: []string{"command"}, Fields: []*Field{
		{Name: "command", Required: true, Refuses: Empty, Doc: "A command that prints the plugin's folder."},
		{Name: "timeout", Type: Integer, Min: aboveZero, Doc: "How long the command may take."},
		{
			Name:  "mode",
			Type:  Word,
			Words: []string{"copy", "link"},
			Doc:   "Whether that folder is copied, or used where it is.",
		},
	}}

	gitURL    = &Field{Name: "url", Required: true, Doc: "The git repository."}
	gitRef    = &Field{Name: "ref", Doc: "A branch or a tag."}
	gitCommit = &Field{Name: "sha", Check: CommitID, Doc: "The commit to install."}
)
