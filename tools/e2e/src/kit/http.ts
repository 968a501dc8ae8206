/** GET, or POST where there is a body of JSON. Rejects unless the answer is a success. */
export async function askJson<Answer>(url: string, body?: string): Promise<Answer> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const response = await fetch(url, body ? post : {});
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Answer;
}
