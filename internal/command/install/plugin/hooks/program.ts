// Written by cc-ls install, which replaces the files of this folder. To remove them, run cc-ls uninstall.
export const program = "cc-ls";
