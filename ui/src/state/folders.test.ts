import { expect, test } from "vitest";
import { distinctNames } from "./folders";

test.each([
  [
    ["/a/shop", "/a/blog", "/a/shop"],
    ["shop", "blog"],
  ],
  [
    ["/me/work/shop", "/me/play/shop", "/me/blog"],
    ["work/shop", "play/shop", "blog"],
  ],
  [
    ["/a/src/shop", "/b/src/shop", "/c/shop"],
    ["a/src/shop", "b/src/shop", "c/shop"],
  ],
  [
    ["/shop", "/old/shop", "/"],
    ["/shop", "old/shop", "/"],
  ],
  [
    ["C:\\shop", "D:\\shop"],
    ["C:/shop", "D:/shop"],
  ],
  [
    ["/shop", "/shop/"],
    ["/shop", "/shop/"],
  ],
])("%j are told apart as %j", (paths, expected) => {
  const names = distinctNames(paths);
  expect([...new Set(paths)].map((path) => names.get(path))).toEqual(expected);
});
