package sessions

import (
	"regexp"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// asMarkdown keeps a pin's text from being taken for markup, as the client draws a command's output.
// It escapes no more than it must, since a script gets the text as it is.
func asMarkdown(lines []string) string {
	inline := strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "&", `\&`, "|", `\|`, "~~", `\~\~`,
		"://", `\://`, "www.", `www\.`, "@", `\@`, // Inside an address that became a link, an escape would show.
	)
	// What would start a heading, a quotation, a rule or a list, after the margin of a pin.
	block := regexp.MustCompile(`^((?:\d+\. | +) *)(?:(\d+)([.)] )|([#>]|[-+] |[-=]+$))`)
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = block.ReplaceAllString(inline.Replace(source.Printable(line)), `$1$2\$3$4`)
	}
	return strings.Join(shown, "\n")
}
