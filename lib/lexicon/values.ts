import { type Sense, sensesOf, wordsOf } from "./thesaurus.ts";

/** Where a piece of work stands. */
export const STATES = sensesOf(`
  todo to-do unstarted not-started < open new pending | backlog < open | open opened unresolved unfinished < active |
  pending queued waiting < open new | new < open | ready |
  started in-progress doing running ongoing underway under-way wip processing < active open progress |
  done completed complete finished < closed resolved fixed | resolved fixed solved < closed done completed |
  succeeded success successful passed ok < done completed | closed < done resolved completed finished |
  canceled cancelled < closed aborted abandoned void | rejected declined denied refused < closed wontfix |
  failed failure errored error | approved accepted authorised authorized | acknowledged acked | merged | deleted removed trashed | archived |
  paused on-hold suspended held < hold | stopped halted < inactive | blocked | draft unpublished | published < live |
  active enabled < open | inactive disabled deactivated | in-review review reviewing | scheduled planned < upcoming |
  confirmed booked reserved | checked-in arrived < seated | seated < arrived checked-in | checked-out departed < left |
  no-show noshow missed | available free vacant empty unoccupied < open in-stock | occupied in-use busy taken |
  on-loan borrowed loaned lent < checked-out out | returned | overdue late past-due | lost missing | damaged broken corrupt corrupted |
  healthy intact < ok good | tentative provisional < pending | paid settled | unpaid outstanding < open due | refunded | shipped dispatched < sent | delivered | received |
  in-transit en-route | expired lapsed | maintenance in-repair under-maintenance < repair | retired decommissioned |
  void voided < canceled cancelled | collected picked-up | rented hired on-hire rented-out < out checked-out | out-of-service out-of-order < unavailable |
  sold-out out-of-stock | waitlisted wait-listed | postponed deferred | submitted filed lodged | quarantined quarantine isolated |
  deceased dead died | dirty soiled | idle unused < free available | parked < available idle | absent away | present attended
`);

const STATE_WORDS = new Set(STATES.flatMap(({ names }) => names));
export const isStateWord = (word: string): boolean => STATE_WORDS.has(word);

/** Said of things, it leaves some out: `open`, `late`, `untranslated`. */
export const picksSome = (word: string): boolean => isStateWord(word) || /^(un\w+ed|stale|due)$/.test(word);

const LEVELS = sensesOf(
  "urgent critical highest blocker < emergency | high | medium normal moderate < med standard | low minor < lowest",
);

export const FORMATS =
  sensesOf(`json | jsonl ndjson json-lines | csv | tsv | yaml yml | xml | html | markdown md | toml |
  pdf | table tabular < text plain pretty human | text plain txt plaintext < table human | jpeg jpg | png | svg`);

export const DIRECTIONS = sensesOf("asc ascending | desc descending");

/** Each holds values that exclude each other. */
export const CHOICES: Sense[][] = [
  STATES,
  LEVELS,
  FORMATS,
  DIRECTIONS,
  ...[
    "private secret | public | internal | protected",
    "production prod prd live | staging stage stg | development dev | test testing qa | preview | sandbox",
    "trace | debug | info information | warn warning | error err | fatal",
    "hourly hour | daily day | weekly week | monthly month | quarterly quarter | yearly year annual annually",
    "linux | windows win | macos mac darwin osx",
    "amd64 x86-64 x64 | arm64 aarch64",
    "major | minor | patch",
    "xs extra-small | small s sm | medium m md | large l lg | xl extra-large",
    "true yes on enabled | false no off disabled",
    "created created-at creation-date date-created | updated updated-at modified last-modified last-updated | " +
      "name < title | title < name | quantity qty | price < cost | due due-date deadline",
    "read read-only readonly viewer reader | write read-write editor writer | admin administrator | owner",
    "email mail | sms text | phone call telephone voice | push",
    "card credit-card | cash | transfer bank-transfer wire < bank | cheque check",
    "income revenue | expense spending | credit | debit | deposit | withdrawal",
    "standard regular normal | express expedited < fast rush | overnight next-day | economy",
    "routine standard regular normal | rush urgent expedited < express",
    "approve accept | reject decline deny",
    "once-daily once-a-day daily | twice-daily twice-a-day bid | three-times-daily three-times-a-day tid | as-needed prn",
    "allow accept permit pass | deny drop block < reject",
    "won win closed-won | lost lose closed-lost",
    "accepted yes accept | declined no decline | tentative maybe",
    "read view viewer | comment commenter | edit editor write | admin administrator manage",
    "h264 avc x264 | hevc h265 x265 | vp9 | av1",
    "postgres postgresql pg | mysql | mongodb mongo | redis",
    "ascii plain | utf-8 utf8",
    "ground | express | overnight",
    "pass passed < good ok accept | fail failed < bad reject failure",
    "pickup collection collect | delivery",
    "inbound incoming in | outbound outgoing out",
    "full complete | incremental incr | differential",
    "none off uncompressed raw | gzip gz | zstd zst | bzip2 bz2",
    "indoor indoors inside interior | outdoor outdoors outside exterior < patio terrace | " +
      "patio terrace < outdoor outdoors outside | bar counter | private private-room",
    "breakfast | brunch | lunch | dinner supper < evening",
    "ambient room-temperature < dry | chilled refrigerated < cold fridge cool | frozen freezer",
    "damaged damage broken breakage | lost loss missing | stolen theft | expired expiry | returned return | " +
      "recount count stocktake cycle-count | sold sale",
    "heat heating | cool cooling | auto automatic | manual",
    "celsius c cel centigrade degc | fahrenheit f fah degf | kelvin k",
    "mg milligram milligrams | g gram grams | kg kilogram kilograms kilo kilos | lb lbs pound pounds | " +
      "oz ounce ounces | ml milliliter milliliters millilitre millilitres | l liter liters litre litres | " +
      "each ea piece pieces pcs pc < unit units | box bx boxes | case cs cases | pallet plt pallets | pack pk packs",
    "mm millimeter millimeters | cm centimeter centimeters | m meter meters metre metres | " +
      "km kilometer kilometers kilometre kilometres | mi mile miles | ft foot feet | in inch inches",
    "ms millisecond milliseconds | s sec second seconds | min minute minutes | h hr hour hours | d day days",
    "mon monday | tue tuesday | wed wednesday | thu thursday | fri friday | sat saturday | sun sunday",
    "oral po | iv intravenous | im intramuscular | sc subcutaneous | topical",
    "north n | south s | east e | west w",
    "male m | female f",
    "en english | fr french | de german | es spanish | it italian | pt portuguese | ja japanese | zh chinese",
    "sum total | avg average mean | median | min minimum | max maximum",
    "eq equals equal | ne neq not-equal | gt greater-than | gte ge | lt less-than | lte le",
    "gray grey | black | white | red | green | blue",
    "petrol gasoline gas | diesel | electric ev",
  ].map(sensesOf),
];

/** Words for one value, which hold whatever is listed beside it. */
const VALUE_WORDS = sensesOf(`
  personal < private | business < work | repair fix | inspection inspect | other misc miscellaneous | unknown unspecified |
  checkup check-up < exam examination wellness | vaccination vaccine immunization immunisation < shot jab booster |
  surgery operation | dental teeth | grooming groom | emergency < urgent | consultation consult | follow-up followup < recheck |
  dog canine | cat feline | rabbit bunny | bird avian | horse equine | cattle cow bovine | pig swine porcine |
  sheep ovine | child kid < children junior | junior < child youth | senior pensioner < elderly |
  beginner novice < basic intro | advanced expert | intermediate < medium | premium < deluxe |
  morning am | afternoon pm | night overnight | fortnightly biweekly | autumn fall | full-day all-day |
  one-way single-trip | round-trip return-trip | temporary temp |
  car automobile < sedan saloon hatchback | truck lorry | motorcycle motorbike | bicycle bike | e-bike ebike electric-bike |
  sailboat sailing-boat < sail yacht | motorboat powerboat < motor | rv motorhome camper campervan | apartment flat |
  voucher gift-card gift-certificate gift-voucher < coupon | card < credit-card debit-card visa mastercard |
  transfer bank-transfer wire wire-transfer < bank | invoice on-account | online web website | in-person onsite on-site |
  remote virtual < online | post postal < letter | takeaway takeout to-go | dine-in eat-in |
  vegetarian veggie | gluten-free gf | vegetables veg vegetable < produce | beverage drink beverages drinks | starter appetizer |
  dessert pudding | electrical electric electrics | hvac < heating air-conditioning |
  rubbish trash garbage refuse waste | recycling recyclables | compost organics |
  sick illness sickness ill < sick-leave | vacation holiday annual-leave < pto | injury injured | accident collision crash |
  theft stolen | damage damaged < broken | breakage broken < damaged | spoilage spoiled spoilt | faulty defective < broken |
  duplicate dupe dup | mistake error | weather bad-weather | customer client < guest | staff employee | supplier vendor |
  good < fine ok | fair < okay average | poor bad | excellent < great | new brand-new |
  used second-hand secondhand pre-owned | severe serious < major | mild slight < minor | fast quick rapid |
  front fore | rear back | upper top | lower bottom | hardback hardcover | paperback softcover |
  spam junk | newest latest most-recent | oldest earliest | temp temperature | wind wind-speed | rain rainfall precipitation | sprouted germinated | sparkling fizz | bisque biscuit |
  annual vacation holiday | parental < maternity paternity | call phone-call | checking current | film movie | football soccer | maths math mathematics | wood wooden timber | metal metallic | wool woollen woolen
`);

export const otherValueWords = (value: string): string[] =>
  VALUE_WORDS.filter(({ names }) => names.includes(value)).flatMap(wordsOf);

/** The two ends of a yes or no, each with its words. */
export const POLES = [
  "enabled active | disabled inactive paused",
  "public | private",
  "completed done | incomplete",
  "paid | unpaid",
  "read | unread",
  "locked | unlocked",
  "online | offline",
  "visible | hidden",
].map((pair) => sensesOf(pair).map(({ names }) => names));

/** Verbs, and after `@` the booleans that they set and to what. */
export const POLE_VERBS = sensesOf(`
  enable activate resume @enabled active @true | disable deactivate pause @enabled active @false |
  pause @paused @true | resume @paused @false | complete @completed done @true | reopen @completed done @false |
  lock @locked @true | unlock @locked @false | pin @pinned @true | unpin @pinned @false
`);

/** Words in their natural order, which tools like to store as consecutive numbers. */
export const SCALES = [
  ["urgent", "high", "medium", "low"],
  ["critical", "high", "medium", "low"],
  ["highest", "high", "medium", "low", "lowest"],
  ["small", "medium", "large"],
];

/** Verbs, and after `@` the states that they leave a thing in, the likeliest first. */
export const STATE_VERBS = sensesOf(`
  complete finish done @done @resolved @closed | close @closed @done @resolved | resolve @resolved @done |
  start begin @started | reopen @open | cancel @canceled | approve accept @approved | reject decline deny @rejected |
  pause hold suspend @paused | resume unpause unsuspend @active | stop @stopped | block @blocked | publish @published | confirm @confirmed |
  enable activate @active | disable deactivate @inactive | check-in checkin arrive @checked-in | seat @seated |
  no-show noshow @no-show | ship dispatch @shipped | deliver @delivered | receive @received | return @returned
`);

/** How one thing stands to another, and after `@` the same seen from the other. */
export const RELATIONS = sensesOf(`
  blocks blocking @blocked-by @depends-on | blocked-by depends-on @blocks @blocking |
  duplicate duplicates duplicate-of @duplicated-by | related relates-to related-to relates |
  parent-of @child-of | child-of @parent-of | precedes @follows | follows @precedes
`);
