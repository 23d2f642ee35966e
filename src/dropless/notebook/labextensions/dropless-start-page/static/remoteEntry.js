// A JupyterLab extension that needs no build: it shows the start page again when its file changes.
(() => {
  const FILE = "start-here.md";

  async function refresh(app) {
    for (const { context, isVisible } of app.shell.widgets("main")) {
      if (context?.path === FILE && context.isReady && isVisible && !document.hidden) {
        const onDisk = await app.serviceManager.contents.get(FILE, { content: false });
        if (onDisk.last_modified !== context.contentsModel.last_modified) await context.revert();
      }
    }
  }

  const plugin = {
    id: "dropless-start-page:refresh",
    autoStart: true,
    // JupyterLab itself reports a server that has stopped.
    activate: (app) => void setInterval(() => refresh(app).catch(() => {}), 1000),
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["dropless-start-page"] = {
    init: async () => {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
