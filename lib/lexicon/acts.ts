// Verbs, and the noun for one doing of each: a tool may `inspect` where its caller would add an inspection.
const ACTS = `
  acquire:acquisition apply:application appraise:appraisal approve:approval cancel:cancellation complete:completion
  expire:expiry install:installation issue:issue publish:publication purchase:purchase submit:submission value:valuation
  adjust:adjustment admit:admission allocate:allocation arrive:arrival assess:assessment assign:assignment audit:audit
  book:booking calibrate:calibration charge:charge clean:cleaning collect:collection deliver:delivery depart:departure
  deposit:deposit discharge:discharge donate:donation dose:dose enrol:enrolment enroll:enrollment examine:examination
  extend:extension feed:feeding harvest:harvest hire:hire inspect:inspection irrigate:irrigation lend:loan measure:measurement
  move:movement observe:observation pay:payment plant:planting prescribe:prescription receive:receipt refund:refund
  register:registration renew:renewal rent:rental repair:repair reserve:reservation return:return review:review
  sample:sample sell:sale service:service ship:shipment sow:sowing spray:spray subscribe:subscription test:test
  transfer:transfer treat:treatment vaccinate:vaccination visit:visit wash:wash water:watering weigh:weight
`
  .trim()
  .split(/\s+/)
  .map((pair) => pair.split(":"));

export const nounOf = (verb: string): string | undefined => ACTS.find(([one]) => one === verb)?.[1];

export const actOf = (noun: string): string[] =>
  ACTS.flatMap(([verb = "", one]) => (one === noun ? verb : []));
