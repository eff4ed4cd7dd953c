package lsp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/lsp/internal/watch"
)

const serverName = "cc-ls"

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	protocol.UnimplementedServer

	ctx    context.Context // Ends with Serve. A handler's own context is recycled when it returns.
	host   host.Host
	log    *zap.Logger
	conn   jsonrpc2.Conn
	editor protocol.Client
	ended  chan error

	watcher *watch.Watcher

	// mutex lets one message, or one batch of changes on disk, at what follows.
	mutex      sync.Mutex
	phase      phase
	can        abilities
	options    initializationOptions
	versions   versionSettings
	client     installedClient
	folders    map[string]*workspace
	workspaces []*workspace
	spare      []*workspace            // While the workspaces are arranged, those that are yet to be asked for.
	documents  map[string]*document    // By host.PathKey.
	tabs       map[string][]*document  // By the key of their real path. The one that changed last comes last.
	published  map[string]publication  // By host.PathKey, where there are any diagnostics.
	announced  map[string]targetParams // By root.

	unseen  map[*document]bool // Those that have changed since the checkers were made.
	sweeper sweeper
}

func newServer(ctx context.Context, h host.Host, log *zap.Logger) *server {
	return &server{
		ctx: ctx, host: h, log: log, ended: make(chan error, 1),
		folders:   map[string]*workspace{},
		documents: map[string]*document{},
		tabs:      map[string][]*document{},
		unseen:    map[*document]bool{},
		published: map[string]publication{},
		announced: map[string]targetParams{},
	}
}

func (s *server) connect(conn jsonrpc2.Conn) {
	s.conn = conn
	s.editor = protocol.ClientDispatcher(conn)
	conn.Go(s.ctx, s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
}

// guard keeps the life cycle, and keeps any one message from ending the connection, as a panic
// or an error from a notification otherwise would.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		method := request.Method()
		survived := s.exclusively(method, func() { result, err = s.handle(ctx, request, next) })
		if !survived {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, serverName+" failed; its log says why")
		}
		if errors.Is(err, jsonrpc2.ErrParse) { // The message itself was JSON, or it would not be here.
			err = jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
		}
		if request.IsCall() {
			return result, err
		}
		if err != nil && !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.log.Warn("dropped a notification", zap.String("method", method), zap.Error(err))
		}
		return nil, nil
	}
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request, next jsonrpc2.Handler) (any, error) {
	method := request.Method()
	if err := s.admit(method); err != nil {
		return nil, err
	}
	switch {
	case method == protocol.MethodTextDocumentDidChange:
		return nil, s.didChange(request.Params())
	case request.IsCall() && strings.HasPrefix(method, "$/"): // The protocol has only notifications of that form.
		return nil, jsonrpc2.ErrMethodNotFound
	}
	return next(ctx, request)
}

// exclusively runs work with the server's state to itself. It reports false when work panics.
func (s *server) exclusively(what string, work func()) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.survives(what, work)
}

// survives logs a panic in work, and then reports false.
func (s *server) survives(what string, work func()) (ok bool) {
	defer func() {
		if !ok {
			s.log.Error("panic", zap.String("in", what), zap.Any("cause", recover()), zap.Stack("stack"))
		}
	}()
	work()
	return true
}

// whileRunning is for work that no message starts, and that may come too late.
func (s *server) whileRunning(what string, work func()) {
	s.exclusively(what, func() {
		if s.phase == running && s.ctx.Err() == nil {
			work()
		}
	})
}

func (s *server) admit(method string) error {
	switch {
	case method == protocol.MethodExit:
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.phase == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == running && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	}
	return nil
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase = running
	s.can = announced(params.Capabilities)
	s.readOptions(params.InitializationOptions)

	folders, _ := params.WorkspaceFolders.Get()
	root := params.RootURI //nolint:staticcheck // Some editors send nothing newer.
	if len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)

	s.watcher = watch.New(s.host.Home(), s.outOfWatches)
	context.AfterFunc(s.ctx, s.watcher.Close)
	go s.watcher.Run(s.ctx, s.mayMatter, s.changedOnDisk)
	pid := int(orZero(params.ProcessID))
	if pid > 0 {
		s.endWith(pid)
	}
	s.log.Info("started", zap.String("version", host.Version()), zap.String("editor", params.ClientInfo.Name))
	return &protocol.InitializeResult{
		Capabilities: s.capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(host.Version())},
	}, nil
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.pullVersions()
	s.rearrange()
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.phase == shutDown {
		s.end(nil)
	} else {
		s.end(ErrNoShutdown)
	}
	return nil
}

func (s *server) end(err error) {
	select {
	case s.ended <- err:
	default: // It has ended already.
	}
}

// notify sends a notification. If that fails the connection ends, and Serve says why.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

// warn tells the user of something that no diagnostic can show.
func (s *server) warn(message string) {
	message = source.Printable(message)
	s.log.Warn(message)
	params := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: serverName + ": " + message}
	s.notify(protocol.MethodWindowShowMessage, params)
}

func (s *server) refuseMessage(size int64) {
	const cure = "if it changed a file that is checked, open that file again"
	const format = "ignored a message of %s bytes, since the limit is %d MiB; " + cure
	s.warn(fmt.Sprintf(format, source.Thousands(size), maxMessageBytes>>20))
}
