import { sensesOf, wordsOf } from "./thesaurus.ts";

/** What tools keep records of, in the singular. A tool that uses two words of one sense tells them apart. */
const THINGS = sensesOf(`
  issue ticket < task | task todo < item | comment note remark | label tag | category < group |
  relation relationship link < dependency | sprint iteration cycle | pull-request pr merge-request mr |
  repository repo | workflow pipeline | run execution | job < task | deployment deploy | environment env |
  config configuration setting < preference option | variable var env-var | secret credential | token api-key |
  organization org organisation | team < group | workspace < space | user < account member person |
  member < user patron | employee staff worker staff-member < person | person people | contact < person |
  customer client | guest diner < customer patron visitor | patron borrower < member reader user |
  student pupil learner | teacher instructor tutor | course class | enrollment enrolment registration |
  doctor physician practitioner clinician < provider | prescription rx | medication medicine drug med |
  pet < animal | vet veterinarian < doctor | sample specimen | experiment < trial | instrument equipment < device |
  booking reservation | appointment appt < booking visit | event < meeting | meeting < event |
  attendee participant < guest invitee | slot time-slot timeslot < availability | waitlist waiting-list < queue |
  room < space | venue < location place | location place site | address addr | area zone section |
  warehouse depot < location site store | bin shelf < location slot | item product < sku part | article < item product |
  part component < item | stock inventory | lot batch | supplier vendor | maker manufacturer < brand |
  order < purchase | purchase-order po | shipment consignment < delivery | parcel package < shipment |
  carrier courier shipper | movement move < transaction | loan checkout borrowing < rental | rental hire < lease |
  hold reservation | fine penalty < fee | fee charge | invoice bill | payment < transaction |
  transaction txn tx < entry | entry < record | expense < cost | account acct | subscription < membership |
  coupon voucher promo-code < discount | quote quotation < estimate | deal opportunity | lead prospect |
  vehicle < car truck van | trip journey < ride | stop < station | traveler traveller passenger |
  tenant renter < resident | property < listing | dish menu-item < item meal | recipe < dish |
  message msg | email mail < message | channel < room | thread conversation | notification < alert |
  alert alarm | monitor < check | incident outage | metric < stat | stats statistics < summary metrics |
  reading measurement < observation | sensor < device probe | device < gadget | light lamp < bulb |
  server host machine < node instance | vm virtual-machine < instance | volume disk | database db |
  backup < snapshot | record < entry row | domain < zone | certificate cert | application app | service svc |
  package pkg | dependency dep | plugin extension addon | webhook hook | feature-flag flag toggle < feature |
  file < document | directory folder dir | document doc < page | attachment < file | template tpl |
  image picture photo img | video < clip | movie film | track song | playlist < list | post article |
  book < title | author writer | review < rating | player < user | match game fixture | score < result |
  workout < exercise session | plot bed < field | crop < plant | shift < slot | leave time-off < vacation pto |
  history log < activity audit | stay < booking reservation | visit < appointment | session < class appointment |
  lesson < class session | work-order workorder < job ticket | repair < job | fault defect < issue problem |
  maintenance servicing < service | inspection < check | complaint grievance | permit licence license < pass |
  pass < ticket | seat < place | screening showing < show | performance < show | concert gig < show event |
  exhibit exhibition | artwork < piece work object | artefact artifact < object item | collection < set |
  boat vessel < ship yacht | berth slip mooring < dock | tank vat < vessel | barrel cask | aircraft plane airplane |
  bike bicycle < cycle | truck lorry < vehicle | bus coach | driver < operator | route < line | dock < station bay |
  locker < box | kennel < pen cage run | pen enclosure < cage | stall < booth pitch box | booth stand < stall |
  pitch campsite < site | cabin chalet lodge | apartment flat < unit | lease tenancy < contract | contract agreement |
  desk workstation < seat | court < pitch | hive beehive < colony | apiary < yard site | herd flock < group |
  animal < pet | plant < crop | seedling < plant | greenhouse glasshouse | paddock pasture < field | harvest < yield |
  feeding < feed meal | treatment < procedure | vaccination immunization immunisation < vaccine shot | ward < unit |
  donor < supporter contributor | donation < gift contribution | volunteer < helper | grant < award | pledge < promise |
  applicant candidate | vacancy opening < job position | rota roster < schedule | payslip paystub |
  claim < case | policy < plan | refund reimbursement | tariff rate < price | meter < gauge |
  ingredient < item | garment < item | asset < equipment item | gear kit equipment < item |
  visitor < guest | resident occupant < tenant | coach trainer < instructor |
  technician tech < engineer mechanic | crew < team | department dept | shop store |
  delivery < shipment | pickup < collection | reminder < alert | observation sighting | survey questionnaire |
  exam examination < test | grade mark < score | assignment homework | tournament competition |
  analysis assay < test | test < analysis assay | programme program broadcast < show | show < programme program |
  ad advert advertisement commercial < spot | spot < ad advert | presenter < host | episode < show | album < record |
  campaign < promotion | subscriber < member contact | newsletter < mailing | form < survey | response reply answer |
  bucket < container | cluster < pool | instance < server vm | queue < topic | function func lambda | rule < policy |
  group < team | role < group | key < token | project | board < project | milestone < release |
  bookmark < link favorite | feed < source | calendar < schedule | timesheet < time-entry | budget < allowance |
  payee < vendor recipient | wallet < account | holding position | trade < order transaction | receipt < expense |
  flight < trip | voyage sailing crossing < trip | ride < trip | depot garage < yard | tool < item equipment |
  machine < device | pump < device | thermostat < device | scene < preset | preset < profile | profile < preset |
  snapshot snap < checkpoint | experiment exp | image img | macro canned-reply canned-response saved-reply < template |
  string key < message | locale language | space < workspace | peer < client | migration < migrate change |
  scorecard < feedback evaluation | invitation invite | spool < filament | sowing < planting | firing < burn | glaze < recipe |
  pickup < collection | label < shipping-label | permission < access grant | page < document doc article |
  link < share | album < collection | keyword < tag | policy < rule | schedule < timer | automation < rule routine | dead-letter dlq |
  leave < absence | payrun pay-run payroll-run < payroll | copy < item | hold < request | task < job | run < execution job | trade < deal |
  activity < interaction event | company < account organization | candidate < application | interview < meeting | target < object |
  exposure < frame image | bottle < wine | tasting < note review | track < song | backup < dump |
  member < subscriber | absence < leave leave-request time-off | consignment < shipment | owner < client customer | allergy allergen | referral < order | recipe formula | menu < card | wine < bottle
`);

const OTHERS = new Map<string, string[]>();
for (const sense of THINGS) {
  for (const name of sense.names)
    OTHERS.set(name, [...(OTHERS.get(name) ?? []), ...wordsOf(sense).filter((word) => word !== name)]);
}

export const isThing = (word: string): boolean => OTHERS.has(word);

/** Other words for a thing, whose name is in the singular with `-` between its words. */
export const otherWordsFor = (thing: string): string[] => OTHERS.get(thing) ?? [];
