import type { Provider } from "../backend";
import { defineText } from "../i18n";
import { de } from "./text.de";
import { en } from "./text.en";

export const useText = defineText({ en, de });

export const PROVIDERS: Record<Provider, string> = {
  anthropic: "Anthropic",
  bedrock: "Amazon Bedrock",
  vertex: "Google Vertex AI",
  foundry: "Microsoft Foundry",
};
