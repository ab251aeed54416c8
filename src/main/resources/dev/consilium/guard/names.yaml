# Secrets that are known by the name that they are given. Lists hold regular expressions.

# A name is looked at only if it holds one of these, in any case.
keywords: [pass, pw, secret, token, key, auth, cred, salt, pepper, sig, sess, psk, pin, hmac, _pat,
           sid, cookie, jwt, kennwort, contrase, senha]

# These match the end of a name, which is first put in lower case with _ between its words.
# The first list that fits counts.
suffix: '(_?\d+|_(prod|production|staging|dev|test|live|old|new|b64|base64|hex|value|plain|raw|str|string))+'
# These match whole words, so that `min_token` does not exempt `admin_token`.
never:
  - '(pub|public|publishable|foreign|cache|sort|partition|idempotency|object|s3|row|host|site)_?keys?'
  # Azure's services call their credential the primary key.
  - '(?<!(azure|cosmos|cosmosdb|cosmos_db|storage|account|hub|bus|apim|redis|relay|workspace)_)primary_?keys?'
  - '((?<!(fb|facebook|status)_)page|next|continuation|cancel|cancellation|sync|max|min|num)_tokens?'
  - '(fastcgi|uwsgi|scgi|render|first|second|last|single|multi|low|high|by)_?pass|compass|oldpwd'
  - 'existing_(\w+_)?secret|pull_secrets?|(tls|cert|ssl)_secret|from_secret'
  - '(no|allow_empty|prohibit)_?passw(or)?d'
# Any literal is a secret, unless the name is also that of an action or a message.
sure:
  - 'pass_?(word|wort|wd|phrase|code)|(?<![a-z])(pwd|psk)|[a-z]_(pass|pw)|(db|admin|user|root|bind|proxy)(pass|pwd?)|kennwort|senha'
  - 'requirepass|masterauth|(store|key)pass|sshpass|rediscli_auth|erlang_cookie|signing_salt|secret'
  - '(secret|api|app|application|access|private|signing|encryption|master|licen[cs]e|auth|account|shared|subscription|hmac|jwt)_?key(_base|_data)?'
  - 'client_key_data|(access|auth|api|bot|refresh|bearer|private|security|session)_?token'
action: '(^|_)(is|has|use|show|hide|require[sd]?|enabled?|forgot|lost|reset|changed?|update|edit|invalid|wrong|missing|generate|label|error|msg|no|column|field|id|include|param|header|prop|attr)_'
# A secret if it looks like a password. A long word is enough in a configuration for the first list.
token:
  - 'token'
likely:
  - '(?<![a-z])(pass|pw|auth|authorization|creds?|credentials?|salt|pepper|hmac|pin|pat)|contrase\w+'
  - '(password|secret|token|api_?key)s|password_(hash|digest|confirm|confirmation)|secret_id'
# A secret if it looks random.
random:
  - '(?<![a-z])(keys?|sig|signature|session|sid|cookie|jwt)|sess(ion)?_?id'

# Two fields with the value before the name. Without a comma, a line break joins them only at the
# start of a list's item. A name that has a value after it belongs to that one.
valueFirst: >-
  (?xi) (?: (?<=-\ )(?<item>) | ) value["']?\ {0,9}+[:=]\ {0,9}+
  (?<value> "(?:[^"\\\n]|\\.){0,400}+" | '[^'\n]{0,400}+' | [^\n,{}<>"']{1,400}+ | \k<item>[^\n]{1,400}+ )
  (?: ,\s{0,60}+ | \ {1,9}+ | \k<item>\r?\n\ {1,60}+ )
  ["']?(?:parameter|android:)?(?:name|key)["']?\ {0,9}+[:=]\ {0,9}+["']?(?<name>[\w./-]{1,80}+)
  (?! ["']?,?\s{0,60}+["']?value["']?\ ?[:=] )

# What may stand between a name and its value; the first that fits counts. `after` follows the
# name, and `before` or `unless` ends where it starts. The value is `assigned` (any syntax),
# `quoted`, a shell's `word` or an XML `element`'s text. With `weak`, it must look like a password;
# with `sure`, it need not.
links:
  # ${DB_PASSWORD:-default}
  - {before: '\$\{', after: ':[-=]?+(?![?+]|\d{1,2}[:}])', value: word}
  # A name and a value as two fields: Kubernetes, ECS, Terraform variables, property lists, XML.
  - before: '(?i:name|key)["'']?\s?[:=] {0,9}["'']?'
    after: '["'']?,?\s{1,60}+(?:[+-]\s{1,60}+)?["'']?(?i:(?:parameter|android:)?value)["'']? {0,9}[:=] {0,9}|["''],["'']value["'']:'
    value: assigned
  - {before: 'variable "', after: '"\s?\{[^{}]{0,300}?\bdefault {0,20}= {0,9}', value: quoted}
  - {after: ':\s{1,60}+(?:[^\n]{0,80}\n {1,60}+){0,2}?(?:value|[dD]efault): ', value: assigned, weak: true}
  - {before: '<(?:key|[\w-]{0,12}name)>', after: '</[\w-]{1,20}>\s{0,60}+<(?:string|[\w-]{0,12}value)>', value: element}
  - before: '(?i:name|key)=["'']'
    after: '["''][^<>]{0,100}+(?<!/)>\s{0,60}+<(?:string|[\w:-]{0,12}[vV]alue)(?: [^<>]{0,100}+)?>'
    value: element
  - {before: '<(?:entry|prop|property|param|add|item|setting|value) (?:key|name)="', after: '">', value: element}
  - {before: '<(?:\w{1,20}:)?', after: '(?: [^<>]{0,200}+)?(?<!/)>', value: element}
  # --password x, also as items of a list.
  - {before: '["'']--?', after: '["''],\s{0,60}+(?!["'']-)', value: quoted}
  - {before: '- --?', after: '\r?\n {0,60}+- (?!-)', value: word}
  - {before: '[\s"''](?:--|-D)', after: '=', value: word}
  - {before: '\s--', after: ' {1,9}+(?![-|&\\])', value: word}
  - {before: '\s-', after: ' (?![-|&\\])', value: word}
  - {before: '(?:ENV|setenv|configure set|config set) {1,9}', after: ' {1,20}+(?!=)', value: word}
  - {after: '%3[dD]', value: word}
  - {before: '(?i:jwt|signing|encryption)"?: ?\{?\s{1,20}"?', after: '(?<=[kK]ey)"?: ', value: assigned, sure: true}
  # A literal that is converted or hashed on its way.
  - after: '["'']? ?(?:=>?|:=?) ?(?:new )?(?:String::from|String|Some|Secret\w{0,9}(?:::new)?|Buffer\.from|bytes|sensitive|crypt|md5|MD5|PASSWORD|ConvertTo-SecureString(?: -String)?)[( ](?=["''])'
    value: quoted
  # Assignments, with or without a type.
  - after: '\\{0,3}["''`]?\]{0,2}[ \t]{0,60}+(?:=>|:=|[?|]{0,2}=(?![=~])|:(?![:/=]|\*\* )|<-)[ \t]{0,60}+(?![\w&\[\]<>.?''| ]{1,30} = \w?["''`])'
    unless: '\? ["'']?|\?["'']'
    value: assigned
  - {after: '(?:: ?[\w&\[\]<>.?''| ]{1,30}| string| ?\[\d{0,4}\]| As String| \{ get;[ a-z;]{0,20} \}) = ', value: quoted}
  - {before: '#define {1,9}', after: '[ \t]{1,60}', value: quoted}
  # Defaults, setters and comparisons.
  - {after: '["'']?[\])]? (?:\|\||\?\?|\?:|or) ', value: quoted}
  - {before: '(?:define|put|[sS]et\w{0,12}|[aA]dd\w{0,12}|[hH]eader)\( ?["'']', after: '["''], {0,20}', value: quoted}
  - {before: '(?i:env|environ\.get|env\.fetch|getProperty|config)\( ?["'']', after: '["''], {0,9}(?:default=)?', value: quoted}
  - {after: '(?<=(?:\bset|\bwith)\w{0,30}|\.password)\( ?', value: quoted}
  - {after: '["'']?\]?(?: ?[=!]==? ?|\.equals\(|(?<=(?i:password|secret|key))\( ?)', value: quoted, weak: true}
  - {before: '\( ?["'']', after: '["''], (?<=(?i:password|secret|token|key).{3})', value: quoted, weak: true}
  # SQL, and configurations that use a space.
  - {after: '(?<=(?i:password))(?: (?i:for) \S{1,80} =)? {1,9}(?=E?["''])', value: quoted}
  - {after: '(?<=\b(?:requirepass|masterauth|rootpw|bindpw|auth_pass|insecure-password))[ \t]{1,20}', value: word}
  - {before: '\blogin \S{1,40}\s{1,9}', after: '(?<=password) (?=\S{1,99}+(?:[\r\n]|\z))', value: word}
  # Prose.
  - {after: '(?<=(?i:password|passphrase))(?:(?: (?:for|of|to|on)(?: [\w.@-]{1,30}){1,4}?)? is:?|:\*\*|\*\*:) (?=["''`“‘])', value: quoted}
  - after: '(?:(?: is \w{1,20})? (?:for|of|to|on)(?: [\w.@-]{1,30}){1,4}?)?(?: (?:is|was|ist|est|es)(?: now| still| set to)?:?| (?:changed|set|reset) to|:) '
    value: word
    weak: true
  # A web server's directive, such as `proxy_pass`, is followed by an address.
  - after: '(?<!\b(?:(?:proxy|grpc|memcached)_pass|(?i:proxypass))(?=\s))(?:(?::\*\*|\*\*:|[*`]{0,2} {1,30}\|| to| -|：)? {1,30}+|\t|：)(?![(/-]|\S{0,30}=\S)(?<!(?i:\b(?:pass|auth) ))'
    unless: '[$/]'
    value: word
    weak: true
