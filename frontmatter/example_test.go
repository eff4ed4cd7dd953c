package frontmatter_test

import (
	"fmt"

	"github.com/cc-ls/cc-ls/frontmatter"
)

func ExampleParse() {
	// The second colon makes this invalid YAML. The client loads it, but keeps the comment.
	text := "---\ndescription: Use when: asked\nmodel: haiku # cheap\n---\nYou review code.\n"

	doc := frontmatter.Parse(text, frontmatter.Options{})
	for _, field := range doc.Fields {
		fmt.Printf("%s at byte %d is %q\n", field.Key, field.KeySpan.Start, field.Value.Text)
	}
	fmt.Println(text[doc.Body.Start:doc.Body.End])
	// Output:
	// description at byte 4 is "Use when: asked"
	// model at byte 33 is "haiku # cheap"
	// You review code.
}

func ExampleParse_problem() {
	text := "---\ndescription: Sorts imports\nand drops unused ones\n---\n"

	problem := frontmatter.Parse(text, frontmatter.Options{ClaudeVersion: "2.1.296"}).Problem
	fmt.Println(problem.Cause == frontmatter.Syntax, text[problem.Span.Start:problem.Span.End])
	// Output: true and drops unused ones
}
