// An operation declares each of its fields as a JSON Schema. The plan's schema and the handler's types both follow.

/** As much of JSON Schema as fields use. A `title` finishes the sentence "It must be ..." for a `pattern`. */
export interface Field {
  readonly type?: string | readonly string[];
  readonly enum?: readonly string[];
  readonly items?: Field;
  readonly properties?: Fields;
  readonly required?: readonly string[];
  readonly [keyword: string]: unknown;
}

export type Fields = Readonly<Record<string, Field>>;

/** The values that a plan may give for some fields. */
export type ValuesOf<Declared extends Fields, Required = never> = {
  readonly [Key in keyof Declared & Required]: ValueOf<Declared[Key]>;
} & { readonly [Key in Exclude<keyof Declared, Required>]?: ValueOf<Declared[Key]> };

type ValueOf<Declared> = Declared extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Declared extends { type: infer Type }
    ? ValueOfType<Type extends readonly (infer Each)[] ? Each : Type, Declared>
    : unknown;

type ValueOfType<Type, Declared> = Type extends 'array'
  ? readonly (Declared extends { items: infer Item } ? ValueOf<Item> : unknown)[]
  : Type extends 'object'
    ? Declared extends { properties: infer Inner extends Fields }
      ? ValuesOf<Inner, Declared extends { required: readonly (infer Key)[] } ? Key : never>
      : unknown
    : { string: string; integer: number; boolean: boolean }[Type & ('string' | 'integer' | 'boolean')];

export const ANY_TEXT = { type: 'string' } as const;
export const NOT_EMPTY = { type: 'string', minLength: 1 } as const;
export const NOT_BLANK = { type: 'string', pattern: '[^\\s\\p{Cc}]', title: 'text that is not blank' } as const;

export const KEY_PATH = {
  description: 'Such as persona.role, menu[2].trigger, sections[id=goals].title, or principles[] to append.',
  type: ['string', 'array'],
  minLength: 1,
  minItems: 1,
  items: { type: ['string', 'integer'] },
} as const;
