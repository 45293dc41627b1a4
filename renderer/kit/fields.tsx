import { useId, useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { useAction } from '../client/queries.ts';
import { Problem } from './page.tsx';

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
}

/** A field saves itself, and shows why if `save` fails. */
interface Saved<Value> extends Labelled {
  readonly value: Value;
  readonly save: (value: Value) => Promise<unknown>;
}

interface FieldProps extends Labelled {
  readonly error: string | null;
  readonly control: (ids: { id: string; 'aria-describedby': string | undefined }) => ReactNode;
}

function Field({ label, hint, error, control }: FieldProps): ReactElement {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={hintId} className="hint">
            {hint}
          </p>
        )}
      </div>
      <div className="control">{control({ id, 'aria-describedby': hintId })}</div>
      <Problem message={error} />
    </div>
  );
}

/** What the user has entered, which stands until the saved value moves: so the old one never flashes back. */
function useDraft<Value>(saved: Value): [Value, (draft: Value) => void] {
  const [state, setState] = useState({ saved, draft: saved });
  if (state.saved !== saved) setState({ saved, draft: saved });
  return [state.draft, (draft) => setState({ saved, draft })];
}

export function Toggle({ value, save, ...labelled }: Saved<boolean>): ReactElement {
  const { run, error } = useAction();
  const [draft, setDraft] = useDraft(value);
  const isOn = error === null ? draft : value;
  const flip = (): void => {
    setDraft(!isOn);
    run(() => save(!isOn));
  };
  return (
    <Field
      {...labelled}
      error={error}
      control={(ids) => <input {...ids} type="checkbox" role="switch" checked={isOn} onChange={flip} />}
    />
  );
}

interface TextFieldProps extends Saved<string> {
  readonly unit?: string;
  /** Further attributes of the input, such as `placeholder` or `type`. */
  readonly input?: ComponentProps<'input'>;
}

/** Saves on Enter and on leaving; Escape takes back what was typed. */
export function TextField({ value, save, unit, input, ...labelled }: TextFieldProps): ReactElement {
  const { run, error } = useAction();
  const [text, setText] = useDraft(value);
  const [invalid, setInvalid] = useState<string | null>(null);

  const commit = ({ validationMessage }: HTMLInputElement): void => {
    setInvalid(validationMessage || null);
    if (validationMessage === '' && text !== value) run(() => save(text));
  };
  return (
    <Field
      {...labelled}
      error={invalid ?? error}
      control={(ids) => (
        <>
          <input
            type="text"
            {...input}
            {...ids}
            value={text}
            aria-invalid={invalid !== null}
            onChange={({ target }) => setText(target.value)}
            onBlur={({ target }) => commit(target)}
            onKeyDown={({ key, currentTarget }) => {
              if (key === 'Enter') commit(currentTarget);
              if (key === 'Escape') setText(value);
            }}
          />
          {unit !== undefined && <span className="unit">{unit}</span>}
        </>
      )}
    />
  );
}

interface NumberFieldProps extends Saved<number> {
  readonly min: number;
  readonly max?: number;
  /** Whole numbers, unless this says otherwise. */
  readonly step?: number | 'any';
  readonly unit?: string;
}

export function NumberField(props: NumberFieldProps): ReactElement {
  const { value, save, min, max, step, ...labelled } = props;
  return (
    <TextField
      {...labelled}
      value={String(value)}
      save={(text) => save(Number(text))}
      input={{ type: 'number', required: true, min, max, step }}
    />
  );
}
