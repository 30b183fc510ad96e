import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { openApiDocument } from "./openapi.ts";
import { rawRoutes } from "./raw-routes.ts";
import { routes } from "./routes.ts";

const document = openApiDocument();

test("the document is valid OpenAPI 3.1, and its references resolve", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(() => validator.resolveRefs()).not.toThrow();
});

test("every route is an operation with a name of its own", () => {
  const names = Object.values(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(new Set(names).size).toBe(Object.keys({ ...routes, ...rawRoutes }).length);
});

test("an input's fields go to the path, the query or the body", () => {
  expect(document.paths["/people/{id}"].patch.parameters).toMatchObject([
    { name: "id", in: "path", required: true },
  ]);
  const role = { type: "string", enum: ["viewer", "triager", "architect", "admin"] };
  expect(document.components.schemas.patchPeopleByIdInput).toEqual({
    type: "object",
    properties: { role, seen: role },
    required: ["role"],
  });
  expect(document.paths["/audit"].get.parameters).toMatchObject([
    { name: "cursor", in: "query", required: false },
    { name: "limit", in: "query", required: false, schema: { type: "integer", maximum: 1000 } },
  ]);
});
