package pattern

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Problem is why a pattern misses the files that it seems to name.
type Problem uint8

// The problems. All before ExcludesFolder leave the pattern matching no real file.
const (
	None            Problem = iota
	DotSlash                // ./src/**
	Outside                 // ../lib/**, ~/notes/** or C:/src/**
	Regexp                  // ^src/.*\.ts$
	Alternation             // *.(ts|js)
	Backslash               // src\api\**
	Several                 // src/** lib/**
	Comment                 // *.ts # why, in quotes or in a block.
	Quoted                  // '*.ts', inside another string.
	OpenSet                 // src/[a.ts
	Unclosed                // *.{ts,js
	Extension               // .ts
	RouteBrackets           // app/[id]/**
	ExcludesFolder          // !vendor/**, which leaves in the files that another pattern matches.
	ExcludesTooLate         // !**/*.test.ts after src/**: nothing is taken back from a matched folder.
	ExcludesNothing         // A "!" pattern with no other before it.
)

// Flaw is a pattern with a problem.
type Flaw struct {
	Index   int
	Problem Problem
	Cure    []string // The patterns to write in its place, if that is known.
	Folder  string   // For ExcludesTooLate, the folder that is already matched.
}

// Judge returns the flaws of a list of patterns, at most one for each.
func Judge(patterns []string) []Flaw {
	var flaws []Flaw
	for i, pattern := range patterns {
		rest, excludes := strings.CutPrefix(pattern, "!")
		flaw := Flaw{Index: i}
		flaw.Problem, flaw.Cure = judgeOne(rest)
		switch {
		case !excludes:
		case flaw.Problem == None:
			flaw = judgeExclusion(patterns, i)
		case len(flaw.Cure) > 0:
			flaw.Cure[0] = "!" + flaw.Cure[0]
		}
		if flaw.Problem != None {
			flaws = append(flaws, flaw)
		}
	}
	return flaws
}

type shapes struct{ outside, regexp, alternation, backslash, several, route, openSet *regexp.Regexp }

var shape = sync.OnceValue(func() shapes {
	const (
		above    = `\.\./|~/`
		absolute = `[A-Za-z]:[/\\]|/(Users|home)/[^/*]+/.`
		variable = `\$\{?(HOME|CLAUDE_PROJECT_DIR)\b`
	)
	return shapes{
		outside:     regexp.MustCompile(`^(` + above + `|` + absolute + `|` + variable + `)`),
		regexp:      regexp.MustCompile(`^\^|[\w)]\$$|\.[*+]\\\.`),
		alternation: regexp.MustCompile(`[@+?]?\(([^()|]+(?:\|[^()|]+)+)\)`),
		backslash:   regexp.MustCompile(`[\w*]\\(\w|\*[*.])`),
		several:     regexp.MustCompile(`\n|;|\*\S*\s+\S*[*/]`),
		openSet:     regexp.MustCompile(`(^|[^\\])\[[^\]]*$`),
		route:       regexp.MustCompile(`(^|/)\[\[?(\.\.\.)?[A-Za-z_]{2,}\]?\]($|/|\.)`),
	}
})

// sourceExtensions name no file by themselves, as .env and .github do.
var sourceExtensions = []string{
	"c", "cc", "cpp", "cs", "css", "dart", "ex", "go", "h", "html", "java", "js", "json", "jsx", "kt", "md", "mdx",
	"php", "py", "rb", "rs", "scss", "sh", "sql", "svelte", "swift", "tf", "toml", "ts", "tsx", "vue", "xml", "yaml",
	"yml",
}

func judgeOne(pattern string) (Problem, []string) {
	is := shape()
	bare := strings.Trim(pattern, `"'`)
	switch {
	case strings.Contains(pattern, " #") && !strings.Contains(pattern, "\n"):
		kept, _, _ := strings.Cut(pattern, " #")
		return Comment, []string{strings.TrimSpace(kept)}
	case len(bare) == len(pattern)-2:
		return Quoted, []string{bare}
	case is.several.MatchString(withoutBraces(pattern)):
		return Several, splitLoosely(pattern)
	case strings.HasPrefix(pattern, "./"):
		return DotSlash, []string{anchored(pattern[2:])}
	case is.outside.MatchString(pattern):
		return Outside, nil
	case is.regexp.MatchString(pattern):
		return Regexp, nil
	case is.alternation.MatchString(pattern):
		return Alternation, []string{is.alternation.ReplaceAllStringFunc(pattern, inBraces)}
	case is.backslash.MatchString(pattern):
		return Backslash, []string{strings.ReplaceAll(pattern, `\`, "/")}
	case strings.Count(pattern, "{") > strings.Count(pattern, "}"):
		return Unclosed, nil
	case is.openSet.MatchString(pattern):
		return OpenSet, nil
	case strings.HasPrefix(pattern, ".") && slices.Contains(sourceExtensions, pattern[1:]):
		return Extension, []string{"*" + pattern}
	case is.route.MatchString(pattern):
		return RouteBrackets, []string{strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern)}
	}
	return None, nil
}

// inBraces writes (ts|js) as {ts,js}.
func inBraces(alternation string) string {
	choices := shape().alternation.FindStringSubmatch(alternation)[1]
	return "{" + strings.ReplaceAll(choices, "|", ",") + "}"
}

// anchored makes a pattern start at the top, which one with no slash inside it doesn't.
func anchored(pattern string) string {
	name := strings.TrimRight(strings.TrimSuffix(pattern, "/**"), "/")
	if strings.HasPrefix(pattern, "**") || strings.Contains(name, "/") {
		return pattern
	}
	return "/" + pattern
}

// withoutBraces gives the first choice of each pair of braces, where spaces are allowed.
func withoutBraces(pattern string) string {
	if !strings.Contains(pattern, "{") {
		return pattern
	}
	return lines(pattern)[0]
}

func splitLoosely(text string) []string {
	separates := func(char rune) bool { return strings.ContainsRune("; \t\n", char) }
	words := strings.FieldsFunc(strings.ReplaceAll(text, ", ", ","), separates)
	return slices.DeleteFunc(words, func(word string) bool { return word == "-" })
}

// judgeExclusion looks at what a "!" pattern can take back from those before it.
func judgeExclusion(patterns []string, at int) Flaw {
	flaw := Flaw{Index: at, Problem: ExcludesNothing}
	excluded := patterns[at][1:]
	for _, earlier := range patterns[:at] {
		if strings.HasPrefix(earlier, "!") {
			continue
		}
		folder, whole := wholeFolder(earlier)
		if whole && canLieIn(excluded, folder) {
			return Flaw{Index: at, Problem: ExcludesTooLate, Folder: folder}
		}
		if flaw.Problem == ExcludesNothing {
			flaw.Problem = None
		}
		if inner, whole := wholeFolder(excluded); whole && namesFilesIn(earlier, inner) {
			flaw.Problem = ExcludesFolder
			flaw.Cure = []string{"!" + inner + "/**/*"}
		}
	}
	return flaw
}

// wholeFolder returns the folder of a pattern such as src/** or src/.
func wholeFolder(pattern string) (string, bool) {
	if folder, found := strings.CutSuffix(pattern, "/**"); found {
		return folder, true
	}
	return strings.CutSuffix(pattern, "/")
}

// canLieIn reports whether a pattern plainly reaches into a folder.
func canLieIn(pattern, folder string) bool {
	anywhere := strings.HasPrefix(pattern, "**/") || !strings.Contains(pattern, "/")
	return anywhere || strings.HasPrefix(strings.TrimPrefix(pattern, "/"), strings.TrimPrefix(folder, "/")+"/")
}

// namesFilesIn reports whether a pattern such as src/**/*.ts plainly matches files below a folder.
func namesFilesIn(pattern, folder string) bool {
	if _, whole := wholeFolder(pattern); whole {
		return false
	}
	top, _, deep := strings.Cut(pattern, "/**/")
	return canLieIn(pattern, folder) || (deep && canLieIn(folder+"/", top))
}

// IsListAsText tells [**/*.ts, **/*.js], which the client's rescue has put in quotes, from a pattern
// such as [Mm]akefile.[ch].
func IsListAsText(text string) bool {
	inBrackets := strings.HasPrefix(text, "[") && strings.IndexByte(text, ']') == len(text)-1
	return inBrackets && strings.ContainsAny(text, "*/,")
}
