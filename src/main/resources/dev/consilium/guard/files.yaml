# What a file's path says about it. Each list holds regular expressions for the end of a path, from
# the start of a file's or folder's name, in lower case and with forward slashes.

# Never sent. These see only a file's name and that of its folder.
credentials:
  - '[^/]*\.env(\.local)?|\.env[._ ~-](?!example|sample|template|dist)[^/]*|\.dev\.vars[^/]*|\.envrc'
  - 'id_(rsa|dsa|ecdsa|ed25519)(_sk)?|ssh_host_\w+_key'
  - '[^/]*\.(p8|p12|pfx|jks|keystore|keytab|ppk|kdbx|tfstate(\.\d+)?(\.backup)?)'
  - '(master|secret|encryption)\.key|credentials/[^/]+\.key|\.?vault[._-](token|pass(word)?)(\.txt)?'
  - '[._]netrc|\.pgpass|pgpass\.conf|\.npmrc|\.pypirc|\.git-credentials|\.htpasswd|\.s3cfg|\.dockercfg'
  - 'credentials(\.json)?|kubeconfig|\.kube/config|\.docker/config\.json|etc/g?shadow-?'

# Never entered in a folder, nor open to an MCP client.
internals:
  - '\.(git|hg|svn|jj)'

# The kinds of text, of which the first that fits counts. A file of no kind may hold anything.

# Every value is masked.
secrets:
  - '[^/]*\.(tfvars(\.json)?|secrets?|key)(\.bak|\.orig|~)?'
  - '([^/]*[._-])?(secrets?|credentials|creds|passwords)([._-][^/]*)?\.(ya?ml|json|toml|ini|properties|conf|cfg|txt)(\.bak|\.orig|~)?'
  - '([^/]*[._-])?(secrets?|password|passphrase|token|api[_-]?key)(\.txt)?'
  - '\.?secrets/[^/.]+(\.txt)?'
# Words for people to read, where "password" is followed by its translation.
messages:
  - '(locales?|i18n|l10n|langs?|languages|translations?)/([^/]+/){0,2}[^/]+'
  - '[^/]*\.(pot?|xliff?|resx|arb|strings)|messages(_\w+)?\.properties|strings\.xml'
  # Not any two letters, which would take in db.yml and ci.yml.
  - '(ar|bg|bn|ca|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|ko|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|uk|vi|zh)(-[a-z]{2})?\.(ya?ml|json)'
# A value without quotes is a literal.
config:
  - '[^/]*\.(ya?ml|ini|cfg|cnf|conf|properties|toml|service|ovpn)(\.(example|sample|template|dist|j2|erb|bak))?'
  - '\.env\.[^/]+|\.(?!bash|zsh)\w+rc|makefile|[^/]*\.mk'
# So it is after NAME=, up to a space.
shell:
  - '[^/]*\.(sh|bash|zsh|ksh|bat|cmd|dockerfile)|(docker|container)file[^/]*|\.(bash_)?profile|\.(ba|z)shrc'
# A value without quotes is an expression.
code:
  - '[^/]*\.(java|kts?|scala|groovy|gradle|clj|pyi?|rb|php|p[lm]|lua|r|jl|exs?|erl|hs|ml|dart|swift|zig|nix)'
  - '[^/]*\.([cm]?[jt]sx?|vue|svelte|go|rs|c|h|cc|[ch]pp|mm?|cs|fs|vb|ps1|sql|tf|hcl|bicep|proto|graphql|prisma|s?css)'
  # As the language of a fenced block.
  - '[^/]*\.(python|ruby|javascript|typescript|rust|kotlin|csharp|terraform)'
