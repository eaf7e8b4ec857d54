import type { Provider } from "../backend";

export const PROVIDERS: Record<Provider, string> = {
  anthropic: "Anthropic",
  bedrock: "Amazon Bedrock",
  vertex: "Google Vertex AI",
  foundry: "Microsoft Foundry",
};
