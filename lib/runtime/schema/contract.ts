import * as z from "zod/mini";
import type { Contract, Param, Shape } from "../contract.ts";

export function contractShape(): z.ZodMiniType<Contract> {
  const text = z.optional(z.string());
  const texts = z.optional(z.array(z.string()));
  const yes = z.optional(z.boolean());
  const number = z.optional(z.number());
  const params: z.ZodMiniOptional<z.ZodMiniType<Param[]>> = z.optional(z.array(z.lazy(() => param)));
  const items: z.ZodMiniOptional<z.ZodMiniType<Shape>> = z.optional(z.lazy(() => shape));
  const shapeFields = {
    type: z.optional(z.enum(["string", "number", "integer", "boolean", "array", "object", "switch"])),
    values: z.optional(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
    minimum: number,
    maximum: number,
    nullable: yes,
    items,
    fields: params,
    complete: yes,
    ref: text,
  };
  const shape: z.ZodMiniType<Shape> = z.object(shapeFields);
  const param: z.ZodMiniType<Param> = z.object({
    name: z.string(),
    aliases: texts,
    ...shapeFields,
    position: z.optional(z.int().check(z.gte(0))),
    required: yes,
    repeats: yes,
    optionalValue: yes,
    inherited: yes,
    in: z.optional(z.enum(["query", "path", "body"])),
    args: params,
    summary: text,
    details: text,
    placeholder: text,
  });
  const command = z.object({
    path: z.string(),
    aliases: texts,
    summary: text,
    params,
    complete: yes,
    subcommandsComplete: yes,
    abbreviates: yes,
    returns: text,
    effect: z.optional(z.enum(["harmless", "destructive"])),
    safeToRepeat: yes,
  });
  return z.object({
    form: z.enum(["argv", "json", "http", "graphql"]),
    toolVersion: text,
    commands: z.array(command),
    types: z.optional(z.record(z.string(), shape)),
  });
}
