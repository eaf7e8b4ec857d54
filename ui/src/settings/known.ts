import { defineText } from "../i18n";

/** What the variables that matter here do. */
export const useKnown = defineText({
  en: {
    ANTHROPIC_BASE_URL: "The address of a gateway, in place of Anthropic's API.",
    ANTHROPIC_API_KEY: "An API key, sent as the header x-api-key.",
    ANTHROPIC_AUTH_TOKEN: "A bearer token, sent in the header Authorization.",
    ANTHROPIC_CUSTOM_HEADERS: "Extra headers for each request, one a line, as Name: value.",
    ANTHROPIC_MODEL: "The model for sessions in which you choose none.",
    ANTHROPIC_DEFAULT_OPUS_MODEL: "The model id that “opus” stands for.",
    ANTHROPIC_DEFAULT_SONNET_MODEL: "The model id that “sonnet” stands for.",
    ANTHROPIC_DEFAULT_HAIKU_MODEL: "The model id that “haiku” stands for.",
    CLAUDE_CODE_AUTO_MODE_SERVER:
      "0 never asks the server for checks, so every check is billed. Temporary: Claude Code will drop this variable.",
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS:
      "1 leaves out beta headers and fields. That also turns server checks off, so every check is billed.",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC:
      "1 turns off Claude Code's updates, telemetry and error reports.",
    CLAUDE_CODE_API_KEY_HELPER_TTL_MS: "How many milliseconds a credential from a command is used.",
    CLAUDE_CONFIG_DIR: "The folder with Claude Code's settings and transcripts, in place of ~/.claude.",
    API_TIMEOUT_MS: "How many milliseconds a request may take.",
    HTTPS_PROXY: "A proxy for the requests, such as http://proxy.example.com:3128.",
    HTTP_PROXY: "The proxy to use if HTTPS_PROXY is not set.",
    NO_PROXY: "Hosts that are reached without the proxy, separated by commas.",
    NODE_EXTRA_CA_CERTS: "A PEM file with further certificates to trust, such as your company's.",
    CLAUDE_CODE_CLIENT_CERT: "A PEM file with your client certificate.",
    CLAUDE_CODE_CLIENT_KEY: "A PEM file with the key of your client certificate.",
    CLAUDE_CODE_USE_BEDROCK: "1 uses Amazon Bedrock.",
    CLAUDE_CODE_USE_VERTEX: "1 uses Google Vertex AI.",
    CLAUDE_CODE_USE_FOUNDRY: "1 uses Microsoft Foundry.",
    AWS_REGION: "The region for Bedrock.",
    AWS_PROFILE: "The AWS profile that signs in to Bedrock.",
    ANTHROPIC_VERTEX_PROJECT_ID: "The Google Cloud project for Vertex.",
    CLOUD_ML_REGION: "The region for Vertex.",
    ANTHROPIC_FOUNDRY_RESOURCE: "The Azure resource for Foundry, if there is no base URL.",
  },
  de: {
    ANTHROPIC_BASE_URL: "Die Adresse eines Gateways anstelle der API von Anthropic.",
    ANTHROPIC_API_KEY: "Ein API-Schlüssel, gesendet als Header x-api-key.",
    ANTHROPIC_AUTH_TOKEN: "Ein Bearer-Token, gesendet im Header Authorization.",
    ANTHROPIC_CUSTOM_HEADERS: "Zusätzliche Header für jede Anfrage, einer pro Zeile, als Name: Wert.",
    ANTHROPIC_MODEL: "Das Modell für Sitzungen, in denen du keines wählst.",
    ANTHROPIC_DEFAULT_OPUS_MODEL: "Die Modell-ID, für die „opus“ steht.",
    ANTHROPIC_DEFAULT_SONNET_MODEL: "Die Modell-ID, für die „sonnet“ steht.",
    ANTHROPIC_DEFAULT_HAIKU_MODEL: "Die Modell-ID, für die „haiku“ steht.",
    CLAUDE_CODE_AUTO_MODE_SERVER:
      "0 bittet den Server nie um Prüfungen, sodass jede Prüfung berechnet wird. Vorübergehend: Claude Code wird diese Variable abschaffen.",
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS:
      "1 lässt Beta-Header und -Felder weg. Das schaltet auch Serverprüfungen ab, sodass jede Prüfung berechnet wird.",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC:
      "1 schaltet Updates, Telemetrie und Fehlerberichte von Claude Code ab.",
    CLAUDE_CODE_API_KEY_HELPER_TTL_MS:
      "Wie viele Millisekunden Zugangsdaten aus einem Befehl verwendet werden.",
    CLAUDE_CONFIG_DIR: "Der Ordner mit Einstellungen und Verläufen von Claude Code anstelle von ~/.claude.",
    API_TIMEOUT_MS: "Wie viele Millisekunden eine Anfrage dauern darf.",
    HTTPS_PROXY: "Ein Proxy für die Anfragen, etwa http://proxy.example.com:3128.",
    HTTP_PROXY: "Der Proxy für den Fall, dass HTTPS_PROXY nicht gesetzt ist.",
    NO_PROXY: "Hosts, die ohne Proxy erreicht werden, durch Kommas getrennt.",
    NODE_EXTRA_CA_CERTS:
      "Eine PEM-Datei mit weiteren vertrauenswürdigen Zertifikaten, etwa denen deiner Firma.",
    CLAUDE_CODE_CLIENT_CERT: "Eine PEM-Datei mit deinem Client-Zertifikat.",
    CLAUDE_CODE_CLIENT_KEY: "Eine PEM-Datei mit dem Schlüssel deines Client-Zertifikats.",
    CLAUDE_CODE_USE_BEDROCK: "1 verwendet Amazon Bedrock.",
    CLAUDE_CODE_USE_VERTEX: "1 verwendet Google Vertex AI.",
    CLAUDE_CODE_USE_FOUNDRY: "1 verwendet Microsoft Foundry.",
    AWS_REGION: "Die Region für Bedrock.",
    AWS_PROFILE: "Das AWS-Profil für die Anmeldung bei Bedrock.",
    ANTHROPIC_VERTEX_PROJECT_ID: "Das Google-Cloud-Projekt für Vertex.",
    CLOUD_ML_REGION: "Die Region für Vertex.",
    ANTHROPIC_FOUNDRY_RESOURCE: "Die Azure-Ressource für Foundry, falls es keine Basis-URL gibt.",
  },
});
