// The shapes that gitleaks and secretlint know vendors' tokens by. A test holds them to secretlint's.
const VENDOR_TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{30,255}/,
  /gl(?:pat|ptt|dt|rt|cbt|oas|soat)-[\w.-]{20,255}/,
  /sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,400}|sk-[A-Za-z0-9]{20,255}/,
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{10,255}|whsec_[A-Za-z0-9+/]{24,255}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  /AIza[\w-]{35}|ya29\.[\w.-]{20,2000}|GOCSPX-[\w-]{20,64}/,
  /xox[abeoprs]-\d[\w-]{8,255}|xapp-\d-[\w-]{10,255}/,
  /npm_[A-Za-z0-9]{36,64}|pypi-AgE[\w-]{40,1000}|rubygems_[a-f0-9]{48}|dckr_(?:pat|oat)_[\w-]{20,64}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{30,255}|(?:xai|pplx|tvly)-[A-Za-z0-9-]{30,255}/,
  /lin_(?:api|oauth)_\w{32,128}|ntn_[A-Za-z0-9]{40,64}|figd_[\w-]{30,255}|ATATT3[\w=-]{40,400}/,
  /SG\.[\w-]{16,32}\.[\w-]{30,64}|shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64}|PMAK-[a-f0-9-]{50,64}/,
  /do[opr]_v1_[a-f0-9]{64}|dapi[a-f0-9]{32}|sbp_[a-f0-9]{40}|vc[piakr]_[A-Za-z0-9]{20,64}/,
  /hv[sbr]\.[\w-]{24,400}|dp\.(?:pt|st)\.[\w.]{40,100}|ops_eyJ[\w+/=-]{100,2000}|AGE-SECRET-KEY-1\w{58}/,
  /gl(?:c|sa)_[\w+/=]{32,400}|sntry[su]_[\w+/=]{40,400}|tskey-[a-z]{3,8}-[\w-]{20,128}/,
  /SK[a-f0-9]{32}\b|key-[a-f0-9]{32}\b|sq0(?:atp|csp)-[\w-]{22,64}|pul-[a-f0-9]{40}|NRAK-[A-Z0-9]{27}/,
  /pscale_(?:pw|tkn|oauth)_[\w.=-]{30,64}|sb_secret_[\w-]{20,64}|secret_[A-Za-z0-9]{43}\b|nfp_[A-Za-z0-9]{30,64}/,
  /lsv2_(?:pt|sk)_\w{32,64}|pcsk_\w{40,128}|nvapi-[\w-]{40,128}|sq[upa]_[a-f0-9]{40}|fm2_[\w+/=]{100,2000}/,
  /eyJ(?<!-eyJ)[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{0,2000}/,
];

export const VENDOR_TOKEN = VENDOR_TOKENS.map((token) => token.source).join("|");

/** How each of them begins. Looking back from a separator takes half the time of looking for the tokens. */
export const VENDOR_HINT =
  /[_.-](?<=(?:gh[pousr]|_pat|gl[a-z]{1,4}|[sr]k|whsec|ya29|GOCSPX|xox.|xapp|npm|pypi|rubygems|dckr|hf|r8|xai|pplx|tvly|lin|ntn|figd|SG|shp..|PMAK|do[opr]|sbp|vc.|hv.|dp|ops|AGE|sntry.|key|sq0...|pul|NRAK|pscale|secret|nfp|lsv2|nvapi|sq[upa]|fm2).)(?=[\w+/=.-]{10})|A(?:KIA|SIA|BIA|CCA|Iza|TATT3)|eyJ|dapi[a-f\d]|SK[a-f\d]{32}/;
