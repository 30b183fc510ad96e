import { sensesOf } from "./thesaurus.ts";
import { unitsIn } from "./units.ts";
import { keyOf, setOf, wordsIn } from "./words.ts";

/**
 * Names of flags and keys; `signs.ts` tests their tags. A sense is about parameters that take a value, unless it is tagged `switch`. It may hold
 * only where the command `reads` or `writes`, or where the parameter is `dated` (holds a date or a time) or `undated`,
 * `listed` (has choices) or `free`, `numeric` or `text`, or chooses a `format`;
 * `placeless` is where no address stands beside it, `titled` where a title does, `repoless` where no repository does,
 * `monthly` holds a month, `unnamed` is one label with no name beside it, `uncounted` is not said to be a number of things, `reached` is where something goes, and `written` is said to be written to. Bounds that
 * include their value (`since`) are kept apart from those that do not (`after`).
 */
export const PARAMETERS = sensesOf(`
  limit max-results per-page page-size max-count max-items top first take < -n max count num results rows @reads |
  offset skip | page page-number page-num |
  cursor page-token next-token next-cursor | starting-after < cursor | sort sort-by order-by sort-field sort-key < order @reads |
  order < sort sort-by order-by @reads @listed @text | direction sort-order sort-direction < order dir @reads @listed |
  group-by < group by @reads | fields columns < select @reads | depth max-depth levels |
  format output output-format fmt out as < -o -f @format |
  out output output-file out-file outfile output-path < -o file path dest to @free |
  input input-file in-file infile < -i file path @free | path file file-path filename file-name filepath @free |
  dir directory folder < path @free | path file < output out -o @written | url uri link href @free |
  query search q keyword keywords term search-term search-query contains match matching < -q text @reads @free |
  text < query search q keyword contains @reads @free | regex regexp |
  only < include @free | exclude < ignore skip @free |
  status state @placeless | stage phase < status state @listed | type kind < category |
  category classification < type kind | priority prio urgency < importance severity @listed | priority prio | severity < level |
  level log-level @listed | mode < type @listed | method < type via @listed | role < access permission |
  title subject headline < name summary @writes | name < title @writes | summary < title name description @writes |
  description desc descr details < body text content notes @writes |
  body text message < content -m comment note msg @writes @free | body < description @titled | content contents < body text @writes @free |
  note notes comment remarks remark memo annotation narrative < -m comments message text description reason @writes @free |
  reason why justification < note comment message cause @writes | special-requests requests < notes note @writes |
  assignee assigned-to assign assign-to | assignee assigned-to assign assign-to < owner @repoless | owner < user assignee | author creator created-by |
  user username user-name login | recipient recipients < to | sender < from | parent parent-id |
  email email-address mail e-mail | phone phone-number telephone tel < mobile contact-phone |
  first-name given-name forename | last-name surname family-name | full-name < name |
  date-of-birth dob birth-date birthday born | zip zip-code postcode postal-code | city town | country country-code |
  lat latitude | lon lng longitude long | language lang < locale | timezone time-zone tz | currency ccy currency-code |
  date day on < when at @dated | time at < when start-time @dated | datetime date-time timestamp when at < time @dated |
  since from from-date start-date date-from start start-time begin starts-at start-at time-min min-date @dated |
  until to to-date end-date date-to end end-time through till ends-at end-at time-max max-date @dated |
  after newer-than @dated | before older-than @dated | due due-date deadline due-on due-at due-by |
  expires expire expiry expiration expires-at expires-on expiry-date expiration-date best-before use-by valid-until |
  check-in checkin arrival arrive check-in-date arrival-date < from start | check-out checkout departure depart check-out-date < to until end @dated |
  from source src origin @undated | to destination dest dst into < target @undated | to destination dest dst target into @undated @reached | pubkey public-key | period < month @monthly | label < name @writes @unnamed |
  quantity qty count units < amount num n @writes | quantity qty | amount amt |
  delta change adjustment diff < by @writes @numeric | price unit-price |
  party-size party guests covers pax people headcount guest-count num-guests number-of-guests persons diners
    < size seats count num-people @numeric |
  capacity seats < size @numeric | passengers travelers travellers pax < people @numeric | nights num-nights |
  weight mass | temperature temp | speed velocity | brightness < level | color colour | setpoint target-temperature < temperature temp |
  dose dosage | distance dist | volume vol | score < points | isbn isbn13 | year yr | unit uom unit-of-measure |
  rating stars < score | estimate points story-points | percent percentage pct | threshold < limit @writes |
  reorder-point reorder-level reorder-at reorder-threshold min-stock < min threshold minimum |
  minutes mins duration-minutes duration-mins | seconds secs duration-seconds | hours hrs duration-hours |
  duration < length for | interval every frequency < period schedule | keep retain | retention < keep retain | last tail @reads | tail < lines @reads | latest < last @reads @numeric | lines < tail -n @reads | del < remove delete | remove < del delete |
  payment-method tender paid-by < method @listed | changes updates patch < fields data @writes | schedule cron | timeout time-limit | ttl time-to-live |
  retries max-retries retry-count | replicas instances replica-count < count | concurrency parallel jobs workers @numeric |
  host hostname server < address | ip ip-address | password passwd | namespace ns | branch < ref | commit sha commit-sha |
  version ver | key < name @writes | value val | data payload < body @writes | metadata meta |
  sku item-code product-code part-number < item product item-id product-id code | barcode ean upc gtin |
  serial serial-number sn | plate license-plate licence-plate number-plate registration reg |
  first-day first-night < from start start-date @dated | last-day last-night < to until end end-date @dated |
  cause < reason why @writes | purpose < reason use for @writes | outcome result verdict | condition < state quality |
  grade < rating quality @listed | tier < level plan class @listed | plan < tier package @listed | cost < price amount total @writes |
  price < cost @writes | fee charge < price cost amount @writes | total < amount cost @writes | amount < sum total value @writes @uncounted |
  rate < price @writes | deposit down-payment | odometer odo < mileage | make manufacturer brand |
  location place < where site storage | site < location | depot < location site branch base | branch < location store shop @listed |
  zone area section < region | floor storey < level | room room-number | bay < slot spot | position pos | species < type kind animal |
  variety cultivar < type kind | sex gender | material < fabric |
  diet dietary < dietary-requirements | allergy allergies allergens | company organization organisation org |
  technician tech < engineer mechanic assignee staff | mechanic < technician tech | instructor teacher tutor < coach trainer |
  operator < staff by | inspector < by | keeper < staff by | staff employee < by worker | clinician doctor < provider |
  symptom symptoms complaint < problem issue | fault problem defect < issue description @writes | diagnosis dx |
  drug medication medicine med | frequency freq | lot batch lot-number batch-number | shift < slot @listed |
  slot time-slot | weekday day-of-week < day | day < weekday @listed | starts start begins starts-on < from date @dated |
  ends end ends-on < to until @dated | return-date return-by due-back return < due until due-date @dated | adults num-adults | children kids |
  copies < count quantity qty @writes | portions servings < quantity qty count | pieces < quantity qty count items @writes |
  tickets < quantity qty count @numeric @writes | seats < quantity qty count @numeric @writes | heads head-count headcount < count |
  length len | humidity rh | reading < value @writes | channel < via method @listed |
  via < method channel @listed | payment pay-by paid-with < method payment-method @listed | carrier courier shipper |
  address addr street-address | website web-site homepage < url | caption < title text |
  host presenter | speaker presenter < host | artist performer < band | maker < artist creator author | client customer | vendor supplier |
  payee < vendor recipient | payee < to @writes | payer < from @writes |
  street street-address address-line1 line1 address1 | memory ram mem | node < host @listed | cpus vcpus cpu cores | tracking tracking-number tracking-code | reference ref |
  env environment < stage | region < location | zone availability-zone az | image < os template base-image | size disk-size < capacity @writes |
  gpus gpu num-gpus gpu-count | walltime wall-time time-limit | queue partition | cidr subnet network | protocol proto | port dport dest-port |
  source src source-address source-ip @undated | action < policy target verdict @listed | cmd command < exec run @writes | cwd workdir working-dir working-directory |
  engine < type kind @listed | database db db-name | table < collection | algorithm algo alg | fingerprint thumbprint | san sans alt-names |
  codec vcodec video-codec | bitrate bit-rate | resolution res | fps frame-rate framerate | preset profile |
  locale language lang @free | translation < text value @writes | context < hint note description @writes | prefix < starts-with @reads |
  label tag | keyword < tag label @free | category < tag @reads | folder < directory dir mailbox | attachment < file attach |
  person < user member who | requester < customer user reporter from | member < user | actor < user by | agent < assignee user |
  attendees invitees participants guests | cc carbon-copy | reply-to reply-address | preheader preview-text | template tpl |
  account acct | opening opening-balance initial-balance starting-balance | budget < amount @writes | merchant < payee vendor store |
  department dept < team | job-title position < title | manager < supervisor reports-to | employee < staff user |
  coupon promo-code discount-code | po purchase-order po-number < order | stock < quantity qty inventory @writes | service service-level < method speed @listed |
  within < days @reads @numeric | older-than < age @reads | exposure exposure-time exptime | ra right-ascension | dec declination | elevation altitude alt elev |
  hr heart-rate avg-hr | calories kcal | reps repetitions | vintage < year | producer winery < maker | grape varietal < variety |
  experiment exp | param parameter hyperparameter hparam | step < epoch iteration | metric < measure @listed | model < model-name |
  visibility < privacy access @listed | access permission permissions permission-level access-level < role level @listed | decision verdict < action result @listed |
  response reply answer rsvp < status @listed | resolution < outcome @listed | position index < at @numeric @writes | volume < level @numeric @writes |
  enabled active @switch | public is-public @switch | draft is-draft @switch | default is-default make-default @switch | notify send-notification @switch |
  dry-run preview simulate what-if noop @switch | descending desc @switch | ascending asc @switch |
  quiet silent @switch | verbose detailed long details @switch | recursive recurse @switch | follow watch @switch @reads |
  all show-all include-all @switch @reads | no-header no-headers @switch | ignore-case case-insensitive @switch |
  overdue late past-due @switch | available in-stock @switch @reads | low low-stock @switch @reads |
  urgent rush express < priority @switch | unread unseen @switch | starred favorite favourite @switch
`);

/** Words that only say "this is what identifies it", as in `booking_ref`. */
export const IDENTIFIERS = setOf("id ref reference code number no key");

const AMOUNTS = setOf(
  "qty quantity count counted units amount sum total value number n nights copies pieces",
);
const COMMONPLACES = setOf(
  "id name title label date day time on at to from by for reason note notes memo remark comment text message description price cost file path user",
);

/** A number of things, or a measure: which way it goes is for the verb to say. */
export const namesAmount = (name: string): boolean =>
  wordsIn(name).some((word) => AMOUNTS.has(word)) || unitsIn(name).length > 0;

/** Almost any command may have it. */
export const isCommonplace = (name: string): boolean =>
  namesAmount(name) || wordsIn(name).every((word) => COMMONPLACES.has(word));

/** The other names that say just the same wherever they stand: `rating` for `stars`. */
export const namesOfOneSense = (key: string): string[] =>
  PARAMETERS.flatMap(({ names, tags }) => (tags.length === 0 && names.includes(key) ? names : []));

/** Two names of one sense: `--to` and `--until`. */
export function areOneParameter(a: string, b: string): boolean {
  const both = [a, b].map(keyOf);
  return PARAMETERS.some(({ names }) => both.every((name) => names.includes(name)));
}

export const namesRemark = (name: string): boolean =>
  ["note", "reason"].some((one) => areOneParameter(name, one));

/** It is known only as a name that takes a value, and so is no switch. */
export function namesValue(name: string): boolean {
  const senses = PARAMETERS.filter(({ names }) => names.includes(keyOf(name)));
  return senses.length > 0 && senses.every(({ tags }) => !tags.includes("switch"));
}
