// The API and the command line explain database failures too, but may not import from db/.
export { explainFailure } from "../db/failures.ts";
