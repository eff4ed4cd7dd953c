package undo

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Copy is the session to write.
type Copy struct {
	ConfigDir, ID, Title string
}

// Path returns where the copy's transcript goes, which is beside the original's.
func (p *Plan) Path(id string) string {
	return filepath.Join(filepath.Dir(p.original), id+transcript.Suffix)
}

// Write makes the new session. The client knows a session by its transcript, so that appears last,
// and at once, after ready has succeeded. After an error nothing is left.
func (p *Plan) Write(c Copy, ready func() error) (err error) {
	path := p.Path(c.ID)
	draft := path + draftSuffix
	discardAbandoned(c.ConfigDir, filepath.Dir(path))
	defer func() {
		if err != nil {
			discard(c.ConfigDir, path)
		}
	}()
	if err := p.writeTranscript(draft, c); err != nil {
		return err
	}
	to := sideFolders(c.ConfigDir, path)
	for i, from := range sideFolders(c.ConfigDir, p.source.Name()) {
		if err := copyFolder(from, to[i]); err != nil {
			return err
		}
	}
	if err := ready(); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (p *Plan) writeTranscript(path string, c Copy) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 64<<10) // It keeps its first error for Flush.
	err = p.writeRecords(out, c)
	return errors.Join(err, out.Flush(), file.Sync(), file.Close())
}

func (p *Plan) writeRecords(out *bufio.Writer, c Copy) error {
	for at, isLive := range p.live {
		if !isLive {
			continue
		}
		if err := p.writeRecord(out, int32(at), c.ID); err != nil {
			return err
		}
	}
	leaf, err := p.source.uuid(p.leaf)
	if err != nil {
		return err
	}
	// The client finds some records by how their line starts, so the type comes first.
	for _, record := range []struct {
		Type      string `json:"type"`
		Leaf      string `json:"leafUuid,omitempty"`
		Explicit  bool   `json:"explicit,omitzero"`
		Title     string `json:"customTitle,omitempty"`
		Name      string `json:"agentName,omitempty"`
		SessionID string `json:"sessionId"`
	}{
		{Type: "last-prompt", Leaf: leaf, Explicit: true, SessionID: c.ID},
		{Type: "custom-title", Title: c.Title, SessionID: c.ID},
		{Type: "agent-name", Name: c.Title, SessionID: c.ID}, // It goes by this one once it is open.
	} {
		if err := json.MarshalWrite(out, record, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		_ = out.WriteByte('\n')
	}
	return nil
}

func (x *index) uuid(number int32) (string, error) {
	text, err := x.line(number)
	if err != nil {
		return "", err
	}
	var l links
	_ = json.Unmarshal(text, &l, jsontree.AsJavaScript...) // It was read a moment ago.
	return l.UUID, nil
}

// writeRecord gives a record the new session's ID, and marks a message as a copy, as /branch does.
// Every other value keeps its bytes.
func (p *Plan) writeRecord(out *bufio.Writer, at int32, sessionID string) error {
	n := p.source.nodes[at]
	replaced := map[string]string{`"sessionId"`: jsontree.Quote(sessionID)}
	if n.adopted {
		parent, err := p.parentJSON(n)
		if err != nil {
			return err
		}
		replaced[`"parentUuid"`] = parent
	}
	text, err := p.source.line(at)
	if err != nil {
		return err
	}
	var uuid jsontext.Value
	separator := "{"
	err = eachMember(text, func(name string, value jsontext.Value) {
		switch name {
		case `"forkedFrom"`, `"sessionKind"`:
			return
		case `"uuid"`:
			uuid = slices.Clone(value)
		}
		if other, has := replaced[name]; has {
			value = jsontext.Value(other)
		}
		_, _ = out.WriteString(separator + name + ":")
		_, _ = out.Write(value)
		separator = ","
	})
	if n.role == message {
		original := jsontree.Quote(transcript.SessionOf(p.original))
		_, _ = out.WriteString(`,"forkedFrom":{"sessionId":` + original + `,"messageUuid":` + string(uuid) + "}")
	}
	_, _ = out.WriteString("}\n")
	return err
}

func (p *Plan) parentJSON(n node) (string, error) {
	if n.parent == none {
		return "null", nil
	}
	uuid, err := p.source.uuid(n.parent)
	return jsontree.Quote(uuid), err
}

// eachMember gives the names, in their quotes, and the values of an object. It copies no value, since one can be huge.
func eachMember(object []byte, visit func(name string, value jsontext.Value)) error {
	in := jsontext.NewDecoder(bytes.NewBuffer(object), jsontree.AsJavaScript...)
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	for in.PeekKind() != '}' {
		quoted, err := in.ReadValue()
		if err != nil {
			return err
		}
		name := string(quoted)
		value, err := in.ReadValue()
		if err != nil {
			return err
		}
		visit(name, value)
	}
	return nil
}

// copyFolder copies the plain files of a folder that need not exist, for the user alone.
func copyFolder(from, to string) error {
	// The old session's name, and its log of requests, are its own.
	own := []string{"custom-title.json", "model-calls"}
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		target := to + path[len(from):]
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case slices.Contains(own, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case slices.Contains(own, entry.Name()) || !entry.Type().IsRegular():
			return nil
		}
		return copyFile(path, target)
	})
}

func copyFile(from, to string) error {
	in, _, err := host.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	info, err := in.Stat()
	if err != nil {
		return err
	}
	// /rewind gives a file back with the mode of its backup. The folder keeps others out.
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
