package transcript

import (
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Usage is what the API counted for a reply.
type Usage struct {
	Tokens    int64         // The size of the context, with this reply.
	Output    int64         // The part of Tokens that is the reply itself.
	ReadCache bool          // Some of the input came from the prompt cache.
	CacheLife time.Duration // Of what it wrote to the prompt cache. Zero when it wrote nothing.
}

// usage reads a reply's counts. With the advisor, one reply is several passes over the context
// and the counts are their sum, so the client takes those of the model's last pass.
func (d *Decoder) usage() Usage {
	var sum, last Usage
	d.members(func(key []byte) {
		if string(key) != "iterations" {
			d.usageField(&sum, key)
			return
		}
		d.items(func() {
			if pass, own := d.iteration(); own {
				last = pass
			}
		})
	})
	if last.Tokens > 0 {
		sum.Tokens = last.Tokens
		sum.Output = last.Output
	}
	return sum
}

// iteration reads one pass, and reports whether the conversation's own model made it.
func (d *Decoder) iteration() (pass Usage, own bool) {
	d.members(func(key []byte) {
		if string(key) == "type" {
			own = d.is("message")
		} else {
			d.usageField(&pass, key)
		}
	})
	return pass, own
}

func (d *Decoder) usageField(u *Usage, key []byte) {
	switch string(key) {
	case "input_tokens":
		u.Tokens += d.count()
	case "output_tokens":
		u.Output = d.count()
		u.Tokens += u.Output
	case "cache_read_input_tokens":
		read := d.count()
		u.Tokens += read
		u.ReadCache = read > 0
	case "cache_creation_input_tokens":
		written := d.count()
		u.Tokens += written
		if written > 0 {
			u.CacheLife = max(u.CacheLife, catalog.ShortCache)
		}
	case "cache_creation":
		d.members(func(key []byte) {
			long := string(key) == "ephemeral_1h_input_tokens"
			written := d.count()
			if long && written > 0 {
				u.CacheLife = catalog.LongCache
			}
		})
	default:
		d.value()
	}
}
