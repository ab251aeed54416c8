# What tells a literal secret from other values. Lists hold regular expressions.

# Anywhere in a value, one of these makes it a template.
template:
  - '\$\{|\$\(|\{\{|\{%|#\{|<%|<\?|%\(\w+\)|%\{|\\\(\w|\(\?[:<P]|\[redacted|%\d\$[sd]|%[A-Z_]+%|&nbsp'
  - '(?<![^\W_])(\{[\w.\[\]!:]*\}|%[sdvq]\b)'
# All of a value that stands for a secret, or for none.
placeholder:
  - '[\W_]*|.{1,2}|\W*(?i:x{3,})\W*|.*(\*{3}|\.{3}|…|(?i:x{6})).*|(\\[nrt0]|\\u\w{4})+'
  - '<.*>|\[[\w -]*\]|\{.*\}|%\w+%|@[\w.]+@|__\w+__|\$[A-Z_][A-Z\d_]*|\$\d+|\$env:\w+|:[a-z_]+|![A-Z]\w+ .*|!(vault|secret|env)\b.*|\*[a-z][a-z_-]*'
  - '(?i)(your|insert|enter|put|replace)[ _-].*|.*(key|token|password|secret|value|goes)[ _-]here|redacted|masked|hidden|filtered|n/a|todo|tbd|placeholder|dummy|empty|unused|not[ _-]?(needed|set|used|required)|(sk-)?no-key.*|lm-studio|ollama'
  - '(?i)true|false|yes|no|on|off|null|nil|none|undefined|default|auto|required|optional|enabled?|disabled?|include|omit|same-origin|write|read|inherit|\d{1,3}'
  - '(?i)(str|string|text|bytes?|bool|boolean|int|integer|number|any|object|varchar|char)\??|(required|nullable|sometimes)\|.*'
  - '([A-Z]+_)+(PASS(WORD)?|[A-Z]*KEY|TOKEN|SECRET)'
  # Places where a secret is kept.
  - '(~|\.{1,2})?/[a-z.][a-z\d_.-]*(/[\w.$-]+)*/?|/(Users|Library)/.*|[A-Z]:\\.*|(https?|file|op|vault)://.*|(arn|env|file|classpath|vault):.*|projects/.*/secrets/.*'
  - '[\w./-]+\.(pem|key|crt|json|txt|jks|p12|html|php|js|ya?ml)|(ENC|env|getenv|ENV)[(\[].*|(os|process)\.env.*'
  # Versions and quantities.
  - '[~^>=v]*\d+\.\d+\.[\dx][\w.-]*|\d+-?(ms|[smhd]|px|bits?|bytes?|chars?|days?)|\d{4}-\d\d-\d\d.*'

# The start of a value without quotes that is code: a call, an index, a field, a type.
expression:
  - '[&*@$!(]*[A-Za-z_][\w$]*+(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*+)++(?:[^\w@#%^].*)?'
  - '[&*@$!(]*[A-Za-z_][\w$]*+!?[(\[<{](?![^()\[\]]*+[)\]][^\s.,;:()\[\]?+]).*'
  - '[(\[{].*[(\[{"''].*|[(\[{][^)\]}]*|<[\w-]+|\[\]\w.*|\(\w+\)[a-z_.]+.*'
  - '[A-Z]\w*(?:Hash|Hasher|Digest|Encoder|Field|Type)[?!]?'

# Words that have digits in them and are part of no password.
technical:
  - '(?i)(?<![a-z])(?:(?:md|sha-?|sha3[_-]|aes-?|rsa-?|[hre]s|hmac|crc|utf-?|u?int|float|bytes|base|ipv|pkcs#?|x|ed|p-?|rfc-?)(?:1|4|5|6|7|8|11|12|16|32|58|64|128|192|224|256|384|509|512|2048|4096|25519)|argon2|pbkdf2|x?oauth[12]|blake[23]|chacha20|[biu](?:8|32|64)|ec2|s3|k8s|auth0|i18n|v\d)(?!\d)'
  - '(?:Md|Sha|Aes|Base|Utf|Int|X|Ed)\d{1,5}|Argon2|Pbkdf2|OAuth2|Auth0|V\d(?!\d)'
  - '(?!^[A-Z][a-z])(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z])|(?<=(?i:new|old|db)))(?i)(?:pass(?:word|wd)?|pwd?|secret|token|key|arg|param|val(?:ue)?|str|hash|user|field|input|line|part|tmp|temp|var|data|text|^[a-z])_?\d(?![\da-z])'
# Words that make a value without quotes or digits the name of a variable.
variable:
  - '(?:(?<![a-z])|(?=P)|(?<=new|old|db|user))(?i:pass(?!\w*[aeiou]\w*[aeiou]\w*[aeiou])|pw)'
  - '(?i)pwd|hash|crypt|^(secret|token|key|creds?|credentials?|raw|plain(text)?|input|value|given|candidate|args?|data|result|new|await|self|this|lambda|function|async|config|options|text|encoded)s?$'
# Words that make several words a sentence.
prose:
  - '(?i)(?:^|\s)(?:the|an?|is|are|was|be|been|must|should|can|cannot|not|no|to|of|for|in|on|or|and|if|with|your|you|this|that|it|has|have|does|why|how|what|from|when|please)(?:\s|$)|[.?:]$|\s[=|?+]\s'
# What makes a sentence a message to the user.
message:
  - '^(?:\p{Lu}|(?:is|are|was|must|should|can|has|have|does|not|please)\b)|[.?:]$'
