package pattern

import (
	"reflect"
	"slices"
	"testing"
)

func TestSplitAndLimit(t *testing.T) {
	for _, c := range []struct {
		text   string
		want   []string
		limits bool
	}{
		{"src/**/*.{ts,tsx}, lib/**", []string{"src/**/*.{ts,tsx}", "lib/**"}, true},
		{"*.{ts,js", []string{"*.{ts,js"}, true},
		{" , ", nil, false},
		{"**, /**", []string{"**", "/**"}, false},
		{"{**,**/**}", []string{"{**,**/**}"}, false},
		{"**/*", []string{"**/*"}, true},
	} {
		if got := Split(c.text); !slices.Equal(got, c.want) || Limit(got) != c.limits {
			t.Errorf("%q gives %q, which limits: %v", c.text, got, Limit(got))
		}
	}
}

func TestWorkingPatternsHaveNoFlaw(t *testing.T) {
	for _, text := range []string{
		"*.ts, **/*.{ts, tsx}, src, src/, /src/**, {a,{b,c}}/**, **.ts",
		`app/(shop)/**, app/\[id\]/**, [Tt]ests/**, v[0-9]/*, My Documents/**, docs/**/Read me.md, .env, .github/**, /home/*.ts`,
		"**/*.ts, !**/*.test.ts, !vendor/**/*",
		"src/**, lib/*.ts, !lib/a.ts",
		"vendor/*, !vendor/x/**",
		"src/**/*.ts, !docs/**",
		"routes/$id.tsx, C#/**",
	} {
		if flaws := Judge(Split(text)); flaws != nil {
			t.Errorf("%q: %+v", text, flaws)
		}
	}
}

func TestFlawsAndTheirCures(t *testing.T) {
	for text, want := range map[string]Flaw{
		"./src/**":                   {Problem: DotSlash, Cure: []string{"/src/**"}},
		"./src/*.ts":                 {Problem: DotSlash, Cure: []string{"src/*.ts"}},
		"../lib/**":                  {Problem: Outside},
		"/Users/me/app/**":           {Problem: Outside},
		`.*\.ts$`:                    {Problem: Regexp},
		"**/*.@(ts|js)":              {Problem: Alternation, Cure: []string{"**/*.{ts,js}"}},
		`src\api\**`:                 {Problem: Backslash, Cure: []string{"src/api/**"}},
		"src/** *.{a, b}":            {Problem: Several, Cure: []string{"src/**", "*.{a,b}"}},
		"- src/**\n- lib/**":         {Problem: Several, Cure: []string{"src/**", "lib/**"}},
		"*.ts # code":                {Problem: Comment, Cure: []string{"*.ts"}},
		"'*.ts'":                     {Problem: Quoted, Cure: []string{"*.ts"}},
		"*.{ts,js":                   {Problem: Unclosed},
		".ts":                        {Problem: Extension, Cure: []string{"*.ts"}},
		"app/[...slug]/**":           {Problem: RouteBrackets, Cure: []string{`app/\[...slug\]/**`}},
		"!docs/**":                   {Problem: ExcludesNothing},
		"*.ts, !./a/b.ts":            {Index: 1, Problem: DotSlash, Cure: []string{"!a/b.ts"}},
		"**/*.ts, !vendor/**":        {Index: 1, Problem: ExcludesFolder, Cure: []string{"!vendor/**/*"}},
		"src/**/*.ts, !src/gen/**":   {Index: 1, Problem: ExcludesFolder, Cure: []string{"!src/gen/**/*"}},
		"a/*.go, src/**, !*.test.ts": {Index: 2, Problem: ExcludesTooLate, Folder: "src"},
	} {
		patterns := Split(text)
		if got := Judge(patterns); !reflect.DeepEqual(got, []Flaw{want}) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
		if want.Cure != nil {
			if left := Judge(slices.Replace(patterns, want.Index, want.Index+1, want.Cure...)); left != nil {
				t.Errorf("%q, once cured, has %+v", text, left)
			}
		}
	}
}
