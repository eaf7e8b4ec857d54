/** The model picker's options, one a line. */
export const offeredModels = (app) =>
  app.run(() =>
    [...document.querySelector("select[aria-label=Model]").options].map(({ text }) => text).join("\n"),
  );
