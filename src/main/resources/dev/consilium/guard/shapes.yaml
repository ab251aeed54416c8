# Secrets that are known by their own shape or by what surrounds them.

# One of the prefixes at the start of a word, and then the body, which is a regular expression.
tokens:
  - {prefixes: [sk-], body: '[\w-]{20,}+'}
  - {prefixes: [sk_live_, rk_live_, sk_test_, rk_test_, whsec_], body: '[\w+/=]{16,}+'}
  - {prefixes: [AKIA, ASIA], body: '[A-Z\d]{16}\b'}
  - {prefixes: [AIza, GOCSPX-, 1//0], body: '[\w-]{24,}+'}
  - {prefixes: [ya29., hvs., hvb., dp.st., dp.pt., sl.u.], body: '[\w.-]{19,}[\w-]'}
  - {prefixes: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_], body: '\w{30,}+'}
  - {prefixes: [glpat-, glrt-, gldt-, glptt-, glcbt-, gloas-], body: '[\w-]{20,}+(?:\.\w++)*+'}
  - {prefixes: [xoxa-, xoxb-, xoxc-, xoxe-, xoxp-, xoxr-, xoxs-, xapp-], body: '[\w-]{10,}+'}
  - prefixes: [hf_, npm_, gsk_, xai-, r8_, pplx-, shpat_, shpss_, shpca_, shppa_, dop_v1_, doo_v1_, dor_v1_,
               lin_api_, ntn_, secret_, sbp_, rubygems_, nfp_, sntryu_, pul-, key-, dapi, tvly-]
    body: '[A-Za-z\d]{30,}+'
  - prefixes: [pypi-, dckr_pat_, sq0atp-, sq0csp-, PMAK-, NRAK-, glsa_, glc_, sntrys_, ATATT, ATBB, figd_, nvapi-,
               xkeysib-, tskey-, lsv2_, pcsk_, pscale_pw_, pscale_tkn_, sb_secret_, pat-na1-, pat-eu1-, AGE-SECRET-KEY-1]
    body: '[\w+/=-]{20,}+'
  - {prefixes: [SG.], body: '[\w-]{16,40}+\.[\w-]{30,}+'}
  - {prefixes: [eyJ], body: '[\w-]{8,400}+\.[\w-]{0,8000}+(?:\.[\w-]{8,}+){1,3}+'}
  # Hashes of passwords, which can be cracked.
  - {prefixes: [$2a$, $2b$, $2y$, $1$, $5$, $6$, $y$, $apr1$, $argon2, $scrypt$, pbkdf2_sha256$], body: '[\w./+$=,]{24,}+'}

# `match` is tried where one of the keywords starts, in any case. Its groups are the secrets; if it
# has none, the secret is the word or the quoted string that follows.
places:
  # People leave a slash or an @ in a URL's password unescaped; a port and a path are no password.
  - keywords: ['://']
    match: '://[^\s:/"''(\[]{0,100}+:(?=[^\s@]{0,200}+@)(?![$<{*\[]|\d{1,5}[/?#"'',]|[\w.-]{1,60}@sha\d+:)(?:([^\s"'',<>]{3,200}?)@(?![^\s/?"'',<>]{0,200}@)|([^\s/@"]{3,200}+)@)'
  - {keywords: ['://'], match: '://([a-fA-F\d]{32,64}+)(?::x-oauth-basic)?@'}
  - {keywords: ['@tcp('], match: '(?<=\w:([^\s:"]{3,80}))@tcp\('}
  - {keywords: [':thin:'], match: ':thin:\w{1,60}/([^\s@]{3,80})@'}
  - keywords: [hooks.slack.com/, discord.com/api/, discordapp.com/api/]
    match: '[a-z.]++/(?:services|workflows|triggers|api/webhooks)/([\w/-]{24,}+)'
  - {keywords: [':aa'], match: '(?=:AA[\w-]{32})(?<=(?<!\d)(\d{8,11}))(:[\w-]++)'}
  - {keywords: ['q~'], match: '(?<=(?<![\w~.-])([\w~.-]{3}\d))(Q~[\w~.-]{30,}+)'}
  - {keywords: [.atlasv1.], match: '(?<=(\w{14}))(\.atlasv1\.[\w-]{40,}+)'}
  # HTTP
  - keywords: [authorization]
    match: '(?i)authorization\\?["'']?\]?(?: ?[:=,]>? ?| )\[?\\?["''`]?(?:bearer|basic|token|bot|api-?key|key|ntlm|negotiate|splunk|ssws|oauth) (?!(?-i:[A-Z]?[a-z]{1,14})\b(?![\w+/=-]))([\w.~+/=:|-]{4,}+)'
  - {keywords: [bearer], match: '(?i)bearer (?=[\w.~+/-]{0,40}\d)([\w.~+/=-]{15,}[\w=])'}
  - {keywords: [code=], match: '(?<=[?&])code=(?=[\w%./-]{0,40}\d)([\w%./=-]{20,}+)'}
  # SQL
  - {keywords: [identified], match: '(?i)identified (?<=(?-i:IDENTIFIED )|(?:user|grant|role|link)\s(?s:.){0,160})(?:with \S{1,40} )?(?:by|as) (?:password )?(?=["''])'}
  - {keywords: [identified], match: '(?:IDENTIFIED BY |identified by (?=\w{1,60};))(?!RANDOM|PASSWORD)'}
  # Commands
  - keywords: [' -u', ' --user ', ' --proxy-user ']
    match: ' (?:-u ?|--[a-z-]++ )(?=["'']?[\w.@${}-]{1,80}+:)(?<=(?:curl|^|\n)[^\n]{0,200})(?<!docker[^\n]{0,200})["'']?[\w.@${}-]{1,80}+:(?!\d++\s|/)'
  - {keywords: [mysql, mariadb], match: '(?:mysql|mariadb)[\w-]{0,8} (?:[^\n|;&]{0,200}? )?-p(?=\S)'}
  - {keywords: [sshpass, ' login ', mongo, mosquitto_], match: '(?:sshpass|(?<=docker|podman|az|oc|registry) login|mongo\w{0,8}|mosquitto_\w++) (?:[^\n|;&]{0,200}? )?-[pP] (?!\d++[:\s])'}
  - {keywords: [ldap], match: 'ldap[a-z]{3,6} (?:[^\n|;&]{0,200}? )?-w '}
  - {keywords: [sqlcmd], match: 'sqlcmd [^\n|;&]{0,200}?-P ?'}
  - {keywords: [redis-cli], match: 'redis-cli (?:[^\n|;&]{0,200}? )?-a '}
  - {keywords: [htpasswd], match: 'htpasswd -\w{0,3}b\w{0,3} \S{1,100} \S{1,60} '}
  - {keywords: [' pass:'], match: '(?<=-pass(?:in|out|word)?) pass:'}
  - {keywords: [--from-literal], match: '--from-literal[= ](?<=create secret(?s:.){0,400})["'']?[\w.-]{1,60}='}
  - {keywords: ['echo '], match: 'echo (?:-n )?["'']?\w{1,40}:([^\s"'']{1,100})["'']? ?\| ?(?:sudo )?chpasswd'}
  - {keywords: ['echo '], match: 'echo (?:-n )?(?=\S{1,200}+ \|[^\n]{0,200}(?:--password-stdin|sudo -S))'}
  # Code that gives a user and then a password.
  - keywords: [auth, credential, login(]
    match: '(?i:auth ?= ?|auth|authentication|credentials?|login)\(["''][\w.@-]{1,60}["''], ?(?=["''])'
  # The private parts of a JSON Web Key.
  - {keywords: ['"d"', '"p"', '"q"', '"dp"', '"dq"', '"qi"', '"k"'], match: '"\w++": ?"([\w-]{42,}+)"'}

# Functions that take a password or a key, by the end of their name in any case. Arguments count from 1.
calls:
  - {argument: 1, names: [hmac.new, hmac256, hmac384, hmac512, hmacShaKeyFor, SecretKeySpec]}
  - {argument: 2, names: [jwt.sign, jwt.verify, jwt.encode, jwt.decode, 'jwt::encode', 'jwt::decode', createHmac]}
  - {argument: 3, names: [new PDO, new \PDO, new mysqli, mysqli_connect, mysql_connect, getConnection, DBI->connect,
                          new Sequelize, hash_hmac]}

# What the body of a private key follows, and how a body starts that has lost its first line:
# PKCS#8, PKCS#1, SEC1, OpenSSH, and PEM that is itself in Base64.
keyMarker: '-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----|---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----|Private-Lines: \d++'
keyStart:
  - 'MII[\w+/]{3}IBA(?:DANBgkqhkiG9w0BAQEF|AK[BC])|MIG[\w+/]AgEAMB|MHcCAQEE|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE'
  - 'LS0tLS1CRUdJTi[\w+/]{0,16}?(?:UFJJVkFURSBLRV|BSSVZBVEUgS0V|QUklWQVRFIEtF)'
keyKeywords: ['---- begin', '-----begin', 'private-lines', mii, mig, mhcc, mc4c, b3blbn, ls0tls1c]
