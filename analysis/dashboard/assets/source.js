"use strict";

// Reading data files: from beside the page, or from a folder on the web.

const dataFormat = 1;
const fetchSeconds = 20;

/** @type {WeakMap<Element, DataFile>} */
const filesByScript = new WeakMap();
window.distbenchData = (file) => {
  if (document.currentScript) filesByScript.set(document.currentScript, file);
};

/**
 * Only ever for the site's own files.
 * @param {string} path
 * @param {string} version Tells it from a copy in the browser's cache.
 * @returns {Promise<HTMLScriptElement>}
 */
function runScript(path, version = "") {
  const script = element("script", { src: path + (version && `?${encodeURIComponent(version)}`) });
  /** @type {Promise<HTMLScriptElement>} */
  const loading = new Promise((resolve, reject) => {
    script.addEventListener("load", () => resolve(script));
    script.addEventListener("error", () => reject(new Error(`${path} cannot be loaded`)));
  });
  document.head.append(script);
  return loading.finally(() => script.remove());
}

/**
 * @param {string} name
 * @param {string} version
 */
async function readBundled(name, version) {
  const file = filesByScript.get(await runScript(`data/${encodeURIComponent(name)}.js`, version));
  if (!file) throw new Error(`data/${name}.js is damaged`);
  return file;
}

/**
 * The file is parsed, and never run, since a link can name any folder.
 * @param {URL} folder
 * @param {string} name
 * @returns {Promise<DataFile>}
 */
async function readRemote(folder, name) {
  const address = new URL(`${encodeURIComponent(name)}.js`, folder);
  const signal = AbortSignal.timeout(fetchSeconds * 1000);
  const response = await fetch(address, { cache: "no-cache", signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const json = /^distbenchData\((.*)\);\s*$/s.exec(await response.text());
  if (!json) throw new Error("it is not a dashboard's data");
  const file = JSON.parse(json[1]);
  if (file.format !== dataFormat) throw new Error("another version of distbench wrote it");
  return file;
}

/** A file is from another writing of the site than its summary is. */
class RewrittenError extends Error {}

/** The files of one writing of a site. */
class Source {
  /**
   * @param {DataFile} summary
   * @param {URL | null} folder Null for the bundled copy.
   */
  constructor(summary, folder) {
    this.stamp = summary.stamp;
    this.folder = folder;
    this.files = new Map([["summary", summary]]);
  }

  /** @type {Reader} */
  read = async (name) => {
    if (!this.files.has(name)) {
      const file = await (this.folder
        ? readRemote(this.folder, name)
        : readBundled(name, this.stamp));
      // Files refer to each other by position, so two writings must not mix.
      if (file.stamp !== this.stamp) throw new RewrittenError("new data are being published");
      this.files.set(name, file);
    }
    return this.readHeld(name);
  };

  /**
   * Fetches nothing.
   * @template {keyof DataFiles} Name
   * @param {Name} name
   */
  readHeld = async (name) => {
    const file = this.files.get(name);
    if (!file) throw new Error(`${name} was never fetched`);
    return /** @type {DataFiles[Name]} */ (file.data);
  };
}

async function openBundled(version = "") {
  return new Source(await readBundled("summary", version), null);
}

/** @param {string} address Of a data folder, or of any file in it. */
async function openRemote(address) {
  const folder = new URL(address, location.href);
  if (!/^https?:$/.test(folder.protocol)) throw new Error("it is not a web address");
  if (!/(\/|\.js)$/.test(folder.pathname)) folder.pathname += "/";
  return new Source(await readRemote(folder, "summary"), folder);
}
