import { expect, test } from "vitest";
import { createRedactor } from "../redact.ts";
import { mayHoldSecret } from "./suspect.ts";

const redactor = createRedactor();
const [text, json] = [(line) => redactor.text(line), (value) => redactor.json(value)];
const repeated = (alphabet) => (length) => alphabet.repeat(20).slice(0, length);
const mixed = repeated("q7Xw2LmZ9pRt4VbN8cKs3HdJ6f");
const hex = repeated("9f3a1c7e5b2d8046");
const upper = repeated("Q7XW2LMZ5PRT4VBN");
const lines = (block) =>
  block
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n"));

function expectRedacted(line, secret) {
  const redacted = text(line);
  expect(mayHoldSecret(line)).toBe(true);
  for (const part of [secret.slice(0, 6), secret.slice(-6)]) expect(redacted).not.toContain(part);
  expect(text(redacted)).toBe(redacted);
}

test.each(
  [
    ...[
      "gho_",
      "glpat-",
      "glrt-",
      "sk-proj-",
      "sk-",
      "rk_live_",
      "whsec_",
      "ya29.",
      "SG.",
      "GOCSPX-",
      "xoxp-1",
      "xapp-1-",
    ],
    ...[
      "github_pat_",
      "npm_",
      "pypi-AgE",
      "dckr_pat_",
      "hf_",
      "gsk_",
      "r8_",
      "xai-",
      "pplx-",
      "tvly-",
      "lin_api_",
    ],
    ...[
      "ntn_",
      "figd_",
      "ATATT3",
      "shpat_",
      "vcp_",
      "hvs.",
      "dp.st.",
      "glsa_",
      "sntryu_",
      "tskey-auth-",
      "pcsk_",
    ],
    ...["pscale_pw_", "sb_secret_", "secret_", "nfp_", "lsv2_pt_", "nvapi-", "sq0atp-"],
  ]
    .map((prefix) => prefix + mixed(43))
    .concat(
      ["SK", "key-", "dapi"].map((prefix) => prefix + hex(32)),
      ["sbp_", "pul-", "squ_"].map((prefix) => prefix + hex(40)),
      [
        `AKIA${upper(16)}`,
        `AIza${mixed(35)}`,
        `SG.${mixed(22)}.${mixed(43)}`,
        `dop_v1_${hex(64)}`,
        `PMAK-${hex(59)}`,
      ],
      [`rubygems_${hex(48)}`, `AGE-SECRET-KEY-1${upper(58)}`, `NRAK-${upper(27)}`, `fm2_${mixed(120)}`],
      [`ops_eyJ${mixed(120)}`, `eyJ${mixed(20)}.eyJ${mixed(40)}.${mixed(43)}`],
    ),
)("a vendor's token needs no name: %#", (token) => {
  expect(text(token)).toMatch(/^REDACTED_\w{12}$/);
  expectRedacted(`deploy --with ${token} now`, token);
});

test.each(
  lines(String.raw`
    export STRIPE_KEY=§
    GITHUB_PAT="§" make release
    TOKEN_PROD=§ ./deploy
    AWS_SECRET_ACCESS_KEY=§ aws s3 ls
    $env:API_KEY = "§"
    docker run -e SERVICE_API_KEY_2=§ app
    aws configure set aws_secret_access_key §
    npm config set //packages.example.com/:_authToken §
    //packages.example.com/:_auth=§
    aws_secret_access_key     = §
    curl -H "X-Api-Key: §" localhost
    curl -H 'PRIVATE-TOKEN: §' localhost
    curl -H "X-Auth: §" localhost
    curl -H 'Authorization: ApiKey §' localhost
    curl -H 'Ocp-Apim-Subscription-Key: §' localhost
    curl -u §: localhost
    curl --cookie "sid=§" localhost
    curl 'localhost/v1?access_token=§&page=2'
    curl 'localhost/fn?code=§'
    curl -d "{\"api_key\":\"§\"}" localhost
    git clone https://§@example.com/a/b
    git push https://x-access-token:§@example.com/a/b
    Set-Cookie: sid=§; HttpOnly
    {"headers":{"Cookie":"sid=§"}}
    {"auths":{"example.com":{"auth":"§"}}}
    {"SecretAccessKey": "§"}
    client-key-data: x⏎  token: §
    AccountName=a;AccountKey=§==;EndpointSuffix=b
    headers = {'x-api-key': '§'}
    {"refresh":"§"}
    curl 'localhost/weather?appid=§'
    Use the following password to proceed:⏎⏎§⏎
    client = Client("AC1", "§")
    wandb login §
    {"username":"ana","key":"§"}
    mvn verify -Dsonar.login=§
    [{"keyName":"key1","permissions":"FULL","value":"§"}]
    {"key1": "§", "key2": null}
    Password for the [elastic] user successfully reset.⏎New value: §
    ./deploy staging §
    https://example.com/reset-password/§
    https://hooks.slack.com/services/T000/B000/§
    https://api.telegram.org/bot123456789:AA§/getMe
  `),
)("a token is known by its place: %s", (line) => expectRedacted(line.replace("§", mixed(33)), mixed(33)));

test.each(
  lines(String.raw`
    PGPASSWORD=§ psql
    MYSQL_PWD='§' mysql
    POSTGRES_PASSWORD: §
    kubectl create secret generic db --from-literal=password=§
    helm install db --set auth.rootPassword=§
    java -Dspring.datasource.password=§ -jar a.jar
    tool --pass § --verbose
    wget --http-password=§ localhost
    curl -s \⏎  -u ana:§ localhost
    http -a ana:§ localhost
    mysql -h db -u root -p'§'
    mongosh -u ana -p §
    sqlcmd -S db -U sa -P '§'
    ldapsearch -D cn=admin -w §
    sshpass -p § ssh db
    redis-cli -h db -a §
    keytool -list -storepass §
    openssl pkcs12 -passin pass:§
    echo '§' | docker login -u ana --password-stdin
    echo § | sudo -S true
    gh secret set DB --body "§"
    CREATE USER ana WITH PASSWORD '§';
    ALTER USER 'ana'@'%' IDENTIFIED BY '§';
    machine example.com login ana password §
    Server=db;Uid=ana;Pwd=§;
    redis://:§@db:6379
    smtp://ana@example.com:§@mail:587
    <password>§</password>
    - name: DB_PASSWORD⏎  value: "§"
    [{"name": "DB_PASSWORD", "value": "§"}]
    password    = "§"
    curl -su ana:§ localhost
    curl -F 'password=two words §' localhost
    curl "localhost/?a=1&b=2" -sSLu ana:§
    mysql -e "select 1;" -p§
    ssh db "mysql -uroot -p'§'"
    gpg --batch --passphrase § -c notes
    aws secretsmanager create-secret --secret-string §
    kubectl create secret generic db --from-literal=db=§
    net use Z: //fs/share /user:ana §
    echo '§' > .vault_pass
    db:⏎  password: § # shop⏎
    [db]⏎password = §
    db:5432:shop:ana:§
    ana:§@tcp(db:3306)/shop
    aws ssm put-parameter --name /shop/db/password --value §
    stringData:⏎  db: §⏎
    <name>db.ConnectionPassword</name>⏎<value>§</value>
    {"Jwt": {"SigningKey": "§"}}
    printf 'AUTH §\r\nPING' | redis-cli
    NEO4J_AUTH=neo4j/§
    os.environ['X_SECRET'] = '§'
    define('DB_PASSWORD', '§');
    RUN echo "root:§" | chpasswd
    ExecStart=/usr/bin/shop --db-pass §
    sed -i "s|postgres://app:.*@|postgres://app:§@|" app.toml
    let password = String::from("§");
    password: Some(SecretString::new("§".into()))
    process.env.DB_PASSWORD || "§"
    jwt.sign(claims, '§')
    source.setPassword("§");
    run(["mysql", "-u", "root", "-p§"])
    page.getByLabel('Password').fill('§')
    INSERT INTO users (name, password) VALUES ('ana', '§');
    name,password⏎ana,§⏎
    name | password⏎-----+----⏎ana  | §⏎
  `),
)("a password may be any word: %s", (line) => {
  for (const password of ["opensesame", "Tr0ub4dor#3!x", "%w1nter$Frost"])
    expectRedacted(
      line.replace("§", () => password),
      password,
    );
});

test("a password in a URL may hold a slash or an at sign", () => {
  for (const password of ["winter/Frost9", "winter@Frost9"])
    expectRedacted(`amqp://ana:${password}@db/x`, password);
});

test.each([
  { env: [{ name: "DB_PASSWORD", value: "§" }] },
  { headers: [["X-Api-Key", "§"]] },
  { headers: { "Proxy-Authorization": "Basic §" } },
  { env: { STRIPE_KEY: "§" } },
  { args: ["--token", "§"] },
  { selector: "#password", text: "§" },
  { body: '{"password":"§"}' },
])("JSON input: %j", (input) => {
  const redacted = json(JSON.parse(JSON.stringify(input).replace("§", mixed(24))));
  expect(JSON.stringify(redacted)).not.toContain(mixed(6));
  expect(json(redacted)).toEqual(redacted);
});

test.each(
  lines(`
    tracker issue view --key ENG-1234 --sort-key createdAt
    SORT_KEY=created_at TOKEN_TYPE=bearer PASSWORD_FILE=/run/secrets/db run
    CACHE_KEY=${hex(40)} IDEMPOTENCY_KEY=${hex(32)} KEY_ID=${hex(32)}
    curl 'localhost/items?page_token=${mixed(24)}'
    curl -u "$USER:$PASSWORD" -H "Authorization: Bearer $TOKEN" localhost
    curl localhost:3000/@scope/name http://localhost:5173/node_modules/@vite/client
    echo "$TOKEN" | docker login --password-stdin
    mysql -u root -p shop
    password: System.fetch_env!("DB_PASSWORD"),
    bundle config set without development:test
    mysql --port 3306 -P 3306
    docker run -p 8080:80 -u 1000:1000 app && mkdir -p build
    git checkout -b fix/token-refresh2 && git push -u origin HEAD
    git commit -m "Reset the password when the token expires"
    password: string; token: Token; const apiKey = process.env.API_KEY;
    max_tokens=4096 input_tokens: 1200 token_count=42
    usage: login <user> <password> [--token <token>]
    error: unknown option '--api-key'
    Error: missing required flag --password
    password authentication failed for user "ana"
    rg -n 'secret_key' task-1234567890abcdefghijklmnop disk-usage-report-for-2026
    npm config set token
    gh secret set DB --body "$VALUE"
    git cat-file -t ${hex(40)} && sudo -u ana mkdir -p build2026
    | Token | Purpose |⏎|---|---|⏎| syntaxFunction | Names |
    Authorization: Bearer <token>
    --- FAIL: TestDecodeV1AdvRefsSmartEmptyAdvertisement (0.00s)
    list --from ${btoa("cursor:v2:2026-03-24T00:08:12-07:000")} --id ${mixed(33)}
    gpg --recv-keys ${hex(40)}
    {"forgotPassword": "Forgot your password?"}
    i=0;token=next_token();
    PWD=/home/ana/shop OLDPWD=/home/ana
  `),
)("no secret: %s", (line) => expect(text(line)).toBe(line));

test.each([{ element: "New password textbox" }, { by: "css", value: "input[type=password]" }])(
  "any text that is typed into %j is a secret",
  (field) =>
    expect(json({ ...field, text: "open sesame" })).toEqual({
      ...field,
      text: expect.stringMatching(/^REDACTED_/),
    }),
);

test.each([
  ["bundle config set gems.example.com ci:§", hex(16)],
  ['tracker.login(key="§")', hex(40)],
  ["Created the admin (password: §)", "KemRtWyyQZab"],
])("a random word is a secret in %s", (line, secret) => expectRedacted(line.replace("§", secret), secret));

test("a password of letters is one in YAML's braces", () =>
  expectRedacted("dev: {type: pg, user: ana, password: opensesame, port: 5432}", "opensesame"));

test("in a connection string, a password may look like code", () =>
  expectRedacted('{"Default":"Server=db;User Id=sa;Pwd=Plum.tart519!;Encrypt=True"}', "Plum.tart519!"));

test("the value that an operation stores as a secret is one, under any name", () => {
  const input = { repo: "acme/web", name: "COVERAGE", value: hex(40) };
  expect(redactor.input(input, "create_repo_secret")).toEqual({
    ...input,
    value: expect.stringMatching(/^REDACTED_/),
  });
  expect(JSON.stringify(json({ tool: "widget/set_target_secret", input }))).not.toContain(hex(40));
  for (const operation of ["create_repo_variable", "search_secrets"])
    expect(redactor.input(input, operation)).toEqual(input);
});

test("digits are a secret under a password's or a code's name", () => {
  expect(JSON.stringify(json({ password: 482913, pin: "482913", port: 482914 }))).toMatch(
    /^(?!.*482913).*482914/,
  );
  expectRedacted("npm publish --otp=482913", "482913");
});

test("a named value that is no secret stays", () => {
  const input = { issue_key: "ENG-1234", key: hex(32), fields: [{ name: "title", value: mixed(24) }] };
  expect(json(input)).toEqual(input);
});
