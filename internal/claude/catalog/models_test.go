package catalog

import "testing"

func TestFindModel(t *testing.T) {
	tests := []struct {
		name    string
		version Version
		want    string // Empty for an unknown model.
	}{
		{"claude-opus-5", Newest, "claude-opus-5"},
		{"us.anthropic.claude-opus-4-8-v1:0", Newest, "claude-opus-4-8"},
		{"Claude-Sonnet-4.5", Newest, "claude-sonnet-4-5"},
		{"claude-sonnet-4-6-2", Newest, "claude-sonnet-4-6"},
		{"claude-sonnet-4-20250514", Newest, "claude-sonnet-4-0"},
		{"claude-sonnet-4@20250514", Newest, "claude-sonnet-4-0"},
		{"claude-3-haiku-20240307", Newest, "claude-3-haiku"},
		{"claude-opus-5-7", Newest, ""},
		{"claude-opus-4-9", v21 + 240, ""},
		{"opus-4-8", Newest, ""},
		{"claude-opus-5-6", v21 + 296, ""},
		{"claude-opus-5-5", v21 + 240, "claude-opus-5"},
	}
	for _, test := range tests {
		model, got := FindModel(test.name, test.version), ""
		if model.Class != UnknownModel {
			got = model.ID
		}
		if got != test.want {
			t.Errorf("FindModel(%q, %s) = %q, want %q", test.name, test.version, got, test.want)
		}
	}
}

func TestEveryModelIsFoundByItsID(t *testing.T) {
	for _, model := range Models {
		if got := FindModel(model.ID, Newest); got != model {
			t.Errorf("%s is read as %s", model.ID, got.ID)
		}
	}
}

func TestAliasesFollowReleases(t *testing.T) {
	opus, _ := FindAlias("opus")
	for version, want := range map[Version]string{v21 + 279: "claude-opus-5", v21 + 280: "claude-opus-5-5", v21 + 354: "claude-opus-5-6"} {
		if got := opus.Target(version).ID; got != want {
			t.Errorf("opus on %s is %s, want %s", version, got, want)
		}
	}
}
