// Raw HTML stays text, images become links, and only http(s) links open.

import { Fragment, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { openLink } from "../backend";
import { useText } from "../i18n";
import { attempt, CopyButton, Tokens, useHighlight } from "../kit";

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href || !/^https?:\/\//i.test(href)) return children;
  return (
    <a
      href={href}
      title={href}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault();
        void attempt(openLink(href));
      }}
    >
      {children}
    </a>
  );
}

function ImageLink({ src, alt }: { src?: string; alt?: string }) {
  const t = useText();
  return (
    <Link href={src}>
      [{alt ? t("transcript-remote-image", { alt }) : t("transcript-remote-image-unnamed")}]
    </Link>
  );
}

function TaskMark({ checked }: { checked?: boolean }) {
  return checked ? "☑" : "☐";
}

function CodeBlock({ code, language }: { code: string; language: string }) {
  const lines = useHighlight(code, language);
  return (
    <div className="prose-code">
      <pre className="code-block">
        {lines?.map((line, index) => (
          <Fragment key={index}>
            {index > 0 && "\n"}
            <Tokens line={line} />
          </Fragment>
        )) ?? code}
      </pre>
      <CopyButton text={code} />
    </div>
  );
}

const components: Components = {
  a: Link,
  img: ImageLink,
  input: TaskMark,
  // The session's title is the page's only h1.
  h1: "h2",
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const language = /^language-(.*)/.exec(String(code.properties.className))?.[1] ?? "";
    return <CodeBlock code={text.replace(/\n$/, "")} language={language} />;
  },
};

const plugins = [remarkGfm];

export default function Markdown({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={plugins} components={components}>
      {text}
    </ReactMarkdown>
  );
}
