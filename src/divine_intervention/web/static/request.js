// Asking the table, as this tab's seat, and telling its answers from anyone else's.

const PATIENCE = 15000;

export function seatHeaders(seat = document.body.dataset.seat) {
  return seat ? { "X-Seat": seat } : {};
}

// A proxy's error page says nothing of what the table did, and has no such header.
const isOurs = (response) => response.headers.has("X-Table");

// Gives `html` or a `file`, or else says that the answer was `lost`. Aborting `line` gives it up.
export async function ask(url, { patience = PATIENCE, line, ...options } = {}) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patience);
  if (line) line.signal.onabort = () => request.abort();
  try {
    const headers = { "X-Fragment": "1", ...seatHeaders(), ...options.headers };
    const response = await fetch(url, { ...options, headers, signal: request.signal });
    if (!isOurs(response)) throw new Error();
    const file = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
    const action = Number(response.headers.get("X-Action"));
    if (!file) return { ok: response.ok, status: response.status, action, html: await response.text() };
    clearTimeout(timer);
    return { ok: true, file: decodeURIComponent(file), blob: await response.blob() };
  } catch {
    const html = `<p class="refusal" role="alert">The table did not answer.</p>`;
    return { ok: false, lost: true, html };
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
