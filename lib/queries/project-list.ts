import { PROJECTS, type Project } from "../services/projects/list.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export const projectList = query(
  (db, input: ListInput): Promise<Listing<Project>> =>
    listPage(db, input, {
      select: PROJECTS,
      sorts: { name: "id", folders: "cardinality(folders)", calls: "calls" },
      defaultSort: "-calls",
      search: ["id", "array_to_string(folders, ' ')"],
    }),
);
