// Raw HTML stays text, images become links, and only http(s) links and paths of files open.

import { Fragment, type ReactNode } from "react";
import { findAndReplace } from "mdast-util-find-and-replace";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { openLink } from "../backend";
import { useText } from "../i18n";
import { attempt, CopyButton, Tokens, useHighlight } from "../kit";
import { PathLink } from "../tools/paths";

/** This matches what looks like a file name. It becomes a link only if that file exists. */
const PATH =
  /(?<![\w/.~@-])(?:[\p{L}\d_.~@-]{0,80}\/){0,20}[\p{L}\d_.-]{1,80}\.[a-z][a-z\d]{0,9}(?::\d+(?:[:-]\d+)?)?(?![\w/])/giu;
const IN_CODE = /^[^\n(){}=;"']{0,400}[./][^\s(){}=;"']{1,100}$/;

function unescaped(href: string) {
  try {
    return decodeURI(href);
  } catch {
    return href;
  }
}

const linkPaths = () => (tree: Parameters<typeof findAndReplace>[0]) =>
  findAndReplace(
    tree,
    [PATH, (value: string) => ({ type: "link", url: value, children: [{ type: "text", value }] })],
    {
      ignore: ["link", "linkReference"],
    },
  );

function InlineCode({ children }: { children?: ReactNode }) {
  const code = <code>{children}</code>;
  return typeof children === "string" && IN_CODE.test(children) ? (
    <PathLink place={children}>{code}</PathLink>
  ) : (
    code
  );
}

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href) return children;
  if (!/^https?:\/\//i.test(href)) return <PathLink place={unescaped(href)}>{children}</PathLink>;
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
  code: InlineCode,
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

const plugins = [remarkGfm, linkPaths];

export default function Markdown({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={plugins} components={components} urlTransform={(url) => url}>
      {text}
    </ReactMarkdown>
  );
}
