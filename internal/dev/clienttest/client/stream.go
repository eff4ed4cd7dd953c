package client

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"
)

// Stream is a running client that takes questions and prompts as lines of JSON.
type Stream struct {
	Session Session

	cmd    *exec.Cmd
	in     *json.Encoder
	out    *bufio.Reader
	stderr bytes.Buffer
}

// Event is one line of a Stream's output.
type Event struct {
	Type, Subtype string
	Plugins       []struct{ Name string } // Of "init".
	Stdout        string                  // Of "hook_response".
	Response      struct {
		Error    string
		Response json.RawMessage
	}
}

// OpenStream starts the client in a project that its user trusts.
func (s *Sandbox) OpenStream(args ...string) (*Stream, error) {
	state, _ := json.Marshal(object{"projects": object{s.Project: object{"hasTrustDialogAccepted": true}}})
	if err := s.Write(map[string]string{"~/.claude.json": string(state)}); err != nil {
		return nil, err
	}
	return s.startStream(s.release.Executable(), slices.Concat(streamFlags, args)...)
}

func (s *Sandbox) startStream(program string, args ...string) (*Stream, error) {
	stream := &Stream{cmd: exec.Command(program, args...)}
	stream.cmd.Dir = s.Project
	stream.cmd.Env = s.Env
	stream.cmd.Stderr = &stream.stderr
	stream.cmd.WaitDelay = time.Second
	in, inErr := stream.cmd.StdinPipe()
	out, outErr := stream.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, stream.cmd.Start()); err != nil {
		return nil, err
	}
	stream.in = json.NewEncoder(in)
	stream.out = bufio.NewReader(out)
	if err := stream.Ask("initialize", &stream.Session); err != nil {
		stream.Close()
		return nil, fmt.Errorf("%w: %s", err, &stream.stderr)
	}
	return stream, nil
}

// Close ends the process.
func (s *Stream) Close() {
	s.kill()
	_ = s.cmd.Wait()
}

func (s *Stream) kill() { _ = s.cmd.Process.Kill() } // It may have ended already.

// Ask sends a control request, and fills in its answer.
func (s *Stream) Ask(subtype string, answer any) error {
	raw, err := s.control(object{"subtype": subtype})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(raw, answer); err != nil {
		return fmt.Errorf("reading the answer to %s: %w", subtype, err)
	}
	return nil
}

// Set changes a setting for the rest of the session.
func (s *Stream) Set(key string, value any) error {
	_, err := s.control(object{"subtype": "apply_flag_settings", "settings": object{key: value}})
	return err
}

// Say sends a prompt, and returns the events of its turn.
func (s *Stream) Say(prompt string) ([]Event, error) {
	return s.exchange(object{"type": "user", "message": object{"role": "user", "content": prompt}}, "result")
}

func (s *Stream) control(request object) (json.RawMessage, error) {
	message := object{"type": "control_request", "request_id": "1", "request": request}
	events, err := s.exchange(message, "control_response")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request["subtype"], err)
	}
	answer := events[len(events)-1].Response
	if answer.Error != "" {
		return nil, fmt.Errorf("%s: %s", request["subtype"], answer.Error)
	}
	return answer.Response, nil
}

// exchange sends a line, and reads up to the first event of a type.
func (s *Stream) exchange(message object, lastType string) (events []Event, err error) {
	defer time.AfterFunc(runTimeout, s.kill).Stop()
	if err := s.in.Encode(message); err != nil {
		return nil, err
	}
	for {
		line, err := s.out.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("the client ended, or took over %v, before its %s", runTimeout, lastType)
		}
		var event Event
		if err := errors.Join(err, json.Unmarshal(line, &event)); err != nil {
			return nil, fmt.Errorf("reading the client's output: %w", err)
		}
		events = append(events, event)
		if event.Type == lastType {
			return events, nil
		}
	}
}
