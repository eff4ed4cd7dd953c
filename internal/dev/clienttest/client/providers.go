package client

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"regexp"
	"slices"
)

// providerEnv points every provider at the mock, and keeps each from looking for credentials.
// A scene then chooses one by its switch alone.
func providerEnv(url string) []string {
	env := []string{
		"AWS_ENDPOINT_URL=" + url, "AWS_REGION=us-east-1", "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID=" + dummyKey, "AWS_SECRET_ACCESS_KEY=" + dummyKey, "ANTHROPIC_AWS_WORKSPACE_ID=mock",
		"METADATA_SERVER_DETECTION=none", "CLOUD_ML_REGION=global", "ANTHROPIC_VERTEX_PROJECT_ID=mock",
		"ANTHROPIC_FOUNDRY_API_KEY=" + dummyKey,
	}
	for _, name := range []string{"BEDROCK", "BEDROCK_MANTLE", "VERTEX", "FOUNDRY", "AWS", "GOOGLE_CLOUD"} {
		env = append(env, "ANTHROPIC_"+name+"_BASE_URL="+url)
	}
	for _, name := range []string{"BEDROCK", "MANTLE", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD"} {
		env = append(env, "CLAUDE_CODE_SKIP_"+name+"_AUTH=1")
	}
	return env
}

// Bedrock and Vertex name the model in the path, and not in the body.
var (
	bedrockPath = regexp.MustCompile(`^/model/(.+)/invoke(?:-with-response-stream)?$`)
	vertexPath  = regexp.MustCompile(`/models/(claude.+):(?:streamR|r)awPredict$`)
)

// bedrockFrame wraps an event as one message of an AWS event stream.
func bedrockFrame(event []byte) []byte {
	const textValue, framing = 7, 16
	var headers []byte
	for _, header := range []struct{ name, value string }{{":event-type", "chunk"}, {":message-type", "event"}} {
		headers = append(headers, byte(len(header.name)))
		headers = append(headers, header.name...)
		headers = append(headers, textValue)
		headers = binary.BigEndian.AppendUint16(headers, uint16(len(header.value)))
		headers = append(headers, header.value...)
	}
	payload, _ := json.Marshal(object{"bytes": event}) // Bytes can't fail.
	prelude := binary.BigEndian.AppendUint32(nil, uint32(framing+len(headers)+len(payload)))
	prelude = binary.BigEndian.AppendUint32(prelude, uint32(len(headers)))
	return withChecksum(slices.Concat(withChecksum(prelude), headers, payload))
}

func withChecksum(data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}
