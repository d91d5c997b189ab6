// Starts `twindoc lsp`, which does all the work.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = [
  { scheme: "file", pattern: "**/*.{rst,md,mdx,markdown,po,py,ipynb}" },
  { notebook: { pattern: "**/*.ipynb" }, language: "markdown" },
];

let client;

function program(setting, folder) {
  if (setting) return path.basename(setting) === setting ? setting : path.resolve(folder ?? "", setting);
  const own = process.platform === "win32" ? ".venv/Scripts/twindoc.exe" : ".venv/bin/twindoc";
  return folder && fs.existsSync(path.join(folder, own)) ? path.join(folder, own) : "twindoc";
}

async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("twindoc");
  const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath;
  const language = vscode.env.language.startsWith("zh") ? ["--lang", "zh"] : [];
  const server = {
    command: program(settings.get("path"), folder),
    args: ["lsp", ...language, ...settings.get("arguments")],
    options: { cwd: folder },
  };
  client = new LanguageClient("twindoc", server, { documentSelector });
  await client.start().catch(() => {
    const advice = language.length
      ? `无法启动 ${server.command}。请安装 twindoc，或设置 twindoc.path。`
      : `Cannot start ${server.command}. Install twindoc, or set twindoc.path.`;
    vscode.window.showErrorMessage(advice);
  });
}

// Most projects with a pyproject.toml have nothing to do with twindoc.
async function hasSettings() {
  const files = await vscode.workspace.findFiles("**/{twindoc,pyproject}.toml", "**/{.*,node_modules}/**");
  return files.some(
    ({ fsPath }) => fsPath.endsWith("twindoc.toml") || fs.readFileSync(fsPath, "utf8").includes("[tool.twindoc"),
  );
}

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("twindoc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("twindoc") && restart()),
  );
  if (await hasSettings()) await restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.dispose();
}

module.exports = { activate, deactivate };
