import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig({
  // hooks is the folder of the plugin for Claude Code, which make lint checks in a copy that has its types.
  files: ["{src,test,hooks}/*.{ts,mts}"],
  extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "max-len": ["error", 120] },
});
