vim.lsp.enable('cc_ls')
