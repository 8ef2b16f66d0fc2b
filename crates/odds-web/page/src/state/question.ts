// What a screen has been told: its fields, as text, just as they were typed.

/** A field's one value, or the values of a field that comes several times. */
export type Fields = Readonly<Record<string, string | readonly string[]>>;

/** A screen with its fields. It never changes; `with` makes another. */
export class Question {
  readonly screen: string;
  readonly #fields: URLSearchParams;

  constructor(screen: string, query = "") {
    this.screen = screen;
    this.#fields = new URLSearchParams(query);
  }

  /** A field's value, which is empty if it has none. */
  get(name: string, index = 0): string {
    return this.all(name)[index] ?? "";
  }

  all(name: string): string[] {
    return this.#fields.getAll(name);
  }

  entries(): [name: string, value: string][] {
    return [...this.#fields];
  }

  with(changes: Fields): Question {
    const fields = new URLSearchParams(this.#fields);
    for (const [name, values] of Object.entries(changes)) {
      fields.delete(name);
      if (values === "") continue;
      for (const value of [values].flat()) fields.append(name, value);
    }
    return new Question(this.screen, fields.toString());
  }

  /** The fields as a query string. It is sorted, so that equal questions have equal text. */
  get query(): string {
    const fields = new URLSearchParams(this.#fields);
    fields.sort();
    return fields.toString();
  }
}

/** The whole number in a field, in ASCII or full-width digits. */
export function wholeNumber(typed: string): number | undefined {
  const text = typed.normalize("NFKC").trim();
  return /^[+-]?\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** The whole numbers from `low` to `high`, both included. */
export function range(low: number, high: number): number[] {
  return Array.from({ length: Math.max(0, high - low + 1) }, (_, index) => low + index);
}
