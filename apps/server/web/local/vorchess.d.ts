// What the page uses of the glue that `cargo xtask site` puts here.
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function ask(topic: string, body: Uint8Array): string;
