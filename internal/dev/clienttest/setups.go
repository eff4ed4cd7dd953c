package clienttest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// gatewayName is what the mock calls every model when it plays a gateway.
const gatewayName = "house-model"

// setUps plays a gateway, a linked worktree and each provider.
func (s *suite) setUps() error {
	return s.playAll(slices.Concat(placeScenes(), modelScenes(), providerScenes()), "set-ups")
}

func placeScenes() []scene {
	const local = ".claude/settings.local.json"
	return []scene{
		{name: "a gateway that renames the model", answersAs: gatewayName},
		{name: "a worktree's settings", inWorktree: true, files: map[string]string{
			"../main/" + local: `{"autoCompactWindow": 150000}`, local: `{"autoCompactWindow": 180000}`,
		}},
		{name: "a worktree's agents", inWorktree: true, inSubagent: true, files: map[string]string{
			"../main/" + workerPath: workerFile("model: claude-sonnet-4-6\n"),
		}},
	}
}

// modelScenes rename, pin and limit the models.
func modelScenes() []scene {
	const profile = "arn:aws:bedrock:us-east-1:111122223333:" + catalog.ProfileMarker + "/a1"
	project := settingsFiles["project"]
	bedrock := map[string]string{catalog.EnvBedrock: "1"}
	return []scene{
		{name: "an inference profile", env: bedrock, model: profile},
		{name: "modelOverrides", env: bedrock, model: profile, files: map[string]string{
			project: `{"modelOverrides": {"claude-sonnet-4-6": "` + profile + `"}}`,
		}},
		{name: "only Sonnet pinned", env: map[string]string{
			catalog.EnvBedrock: "1", catalog.EnvSonnetModel: "us.anthropic.claude-sonnet-4-6",
		}},
		{name: "availableModels and the main model", model: "opus", files: map[string]string{
			project: `{"availableModels": ["opus", "opus-4-6"]}`,
		}},
		{name: "availableModels and a subagent", model: "claude-sonnet-4-6", inSubagent: true, files: map[string]string{
			project: `{"availableModels": ["claude-sonnet-4-6"]}`, workerPath: workerFile("model: opus\n"),
		}},
	}
}

func providerScenes() []scene {
	var scenes []scene
	for _, provider := range catalog.Providers {
		env := map[string]string{provider.Variable: "1"}
		scenes = append(scenes, scene{name: provider.Name, env: env})
		for _, alias := range []string{"opus", "sonnet", "haiku"} {
			scenes = append(scenes, scene{
				name: provider.Name + ", " + alias, env: env, model: "fable", inSubagent: true,
				files: map[string]string{workerPath: workerFile("model: " + alias + "\n")},
			})
		}
	}
	return scenes
}

// makeWorktree turns the sandbox's project into a linked worktree of the folder main beside it.
func makeWorktree(box *client.Sandbox) error {
	main := filepath.Join(filepath.Dir(box.Project), "main")
	if err := errors.Join(os.RemoveAll(box.Project), os.Mkdir(main, 0o755)); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"init"},
		{"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start"},
		{"worktree", "add", box.Project},
	} {
		git := exec.Command("git", args...)
		git.Dir = main
		git.Env = box.Env
		if _, err := client.Output(git); err != nil {
			return err
		}
	}
	return nil
}
