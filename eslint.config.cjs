const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "testing/fuzz/target/"] },
  configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/tests/**", "*.cjs"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
