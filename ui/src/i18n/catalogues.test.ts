// Checks the catalogues against each other, and against what the compiler knows of each call for a message.

import * as ftl from "@fluent/syntax";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { ENGLISH, LANGUAGES, readCatalogue } from "./languages";

/** Collects the variables and other messages that a message needs. */
class Needs extends ftl.Visitor {
  variables = new Set<string>();
  messages = new Set<string>();
  /** These selectors have no `other`, so they must name every value that they get. */
  choices: { variable: string; keys: string[] }[] = [];

  constructor(
    private catalogue: Map<string, ftl.Message>,
    id: string,
  ) {
    super();
    this.follow(id);
  }

  follow(id: string): void {
    this.messages.add(id);
    const message = this.catalogue.get(id);
    if (message) this.visit(message);
  }

  visitMessageReference({ id }: ftl.MessageReference): void {
    this.follow(id.name);
  }

  visitVariableReference({ id }: ftl.VariableReference): void {
    this.variables.add(id.name);
  }

  visitSelectExpression(node: ftl.SelectExpression): void {
    const keys = node.variants.map(({ key }) => (key instanceof ftl.Identifier ? key.name : key.value));
    if (node.selector instanceof ftl.VariableReference && !keys.includes("other")) {
      this.choices.push({ variable: node.selector.id.name, keys });
    }
    this.genericVisit(node);
  }
}

interface Use {
  id: string;
  place: string;
  /** This maps each argument to the values that it can have. */
  args: Map<string, string[]>;
}

function findUses(): Use[] {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ts.sys.getCurrentDirectory());
  const sources = fileNames.filter((name) => !/\.test\.|\/ui\/tests\//.test(name));
  const program = ts.createProgram(sources, options);
  const checker = program.getTypeChecker();
  const valuesOf = (type: ts.Type): string[] =>
    type.isUnion()
      ? type.types.flatMap(valuesOf)
      : [type.isStringLiteral() ? type.value : `any ${checker.typeToString(type)}`];
  const valuesAt = (node: ts.Node): string[] => {
    const type = checker.getTypeAtLocation(node);
    // In `{ scope }`, a constant's literals are widened to `string`.
    const variable =
      type.flags & ts.TypeFlags.String && checker.getShorthandAssignmentValueSymbol(node.parent);
    return valuesOf(variable ? checker.getTypeOfSymbol(variable) : type);
  };

  const uses: Use[] = [];
  const visit = (node: ts.Node): void => {
    ts.forEachChild(node, visit);
    if (!ts.isCallExpression(node)) return;
    if (checker.getTypeAtLocation(node.expression).aliasSymbol?.name !== "Translate") return;
    const [ids, given] = node.arguments;
    const args = new Map<string, string[]>();
    for (const property of given && ts.isObjectLiteralExpression(given) ? given.properties : []) {
      const value = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      if (property.name && value) args.set(property.name.getText(), valuesAt(value));
    }
    const place = `${node.getSourceFile().fileName}: ${node.getText()}`;
    for (const id of ids ? valuesAt(ids) : []) uses.push({ id, place, args });
  };
  for (const file of program.getSourceFiles()) {
    if (sources.includes(file.fileName) && !file.fileName.includes("/ui/src/i18n/")) visit(file);
  }
  return uses;
}

async function parse(language: string): Promise<{ junk: string[]; messages: ftl.Message[] }> {
  const { body } = ftl.parse(await readCatalogue(language), {});
  return {
    junk: body.filter((entry) => entry instanceof ftl.Junk).map(({ content }) => content),
    messages: body.filter((entry) => entry instanceof ftl.Message),
  };
}

const idsOf = (messages: ftl.Message[]): string[] => messages.map(({ id }) => id.name).sort();
const byId = (messages: ftl.Message[]) => new Map(messages.map((message) => [message.id.name, message]));

const uses = findUses();
const english = byId((await parse(ENGLISH)).messages);

test("every message is used", () => {
  const used = new Set(uses.flatMap(({ id }) => [...new Needs(english, id).messages]));
  expect([...english.keys()].filter((id) => !used.has(id))).toEqual([]);
});

describe.each(LANGUAGES)("%s", async (language) => {
  const { junk, messages } = await parse(language);
  const catalogue = byId(messages);

  test("is named by a language tag, and parses", () => {
    expect(Intl.getCanonicalLocales(language)).toEqual([language]);
    expect(junk).toEqual([]);
  });

  test("has each message of English once, with the same variables", () => {
    expect(idsOf(messages)).toEqual([...english.keys()].sort());
    for (const id of english.keys()) {
      expect(new Needs(catalogue, id).variables, id).toEqual(new Needs(english, id).variables);
    }
  });

  test("has a message for each call, with its arguments and a variant for each of their values", () => {
    for (const { id, place, args } of uses) {
      const needs = new Needs(catalogue, id);
      const missing = [...needs.messages].filter((id) => !catalogue.has(id));
      expect(missing, place).toEqual([]);
      expect(new Set(args.keys()), place).toEqual(needs.variables);
      for (const { variable, keys } of needs.choices) {
        expect.soft(keys, place).toEqual(expect.arrayContaining(args.get(variable) ?? []));
      }
    }
  });
});
