// Typed numbers are parsed, never run; core/parsing.py reads the same forms.

const plainly = (text) => text.replaceAll("²", "^2").replaceAll("³", "^3").replaceAll("。", ".").normalize("NFKC").toLowerCase()
  .split(/[=≈~]/).pop().trim() // of a line of working, the end counts
  .replace(/[−–—]/g, "-").replace(/[×·]/g, "*").replace(/[÷⁄]/g, "/").replaceAll("**", "^").replace(/sqrt|根[号號]/g, "√")
  .replace(/^([-+]?)(\d+) (\d+\/\d+)$/, "$1($2+$3)").replace(/(\d),(?=\d)/g, "$1.");

// The value as it is written, with its decimals: 3.20 claims more than 3.2. An exact form has none.
function readings(text) {
  const [spelled, value] = [plainly(text), evaluate(text)];
  const plain = spelled.match(/^[-+]?\d*\.?(\d*)(?:e([-+]?\d+))? ?(%?)$/);
  if (plain) return [[value, plain[1].length - (plain[2] ?? 0) + 2 * plain[3].length]];
  // √2.78 is only as exact as its 2.78.
  const inner = spelled.replace(/\^\(?0?\.5/g, "").match(/\.\d+/g);
  const decimals = inner && Math.min(Math.max(2, ...inner.map((part) => part.length - 1)), 20);
  return [[value, null], ...(inner ? [[+value.toFixed(decimals), decimals]] : [])];
}

// Its value, or null.
function evaluate(text) {
  const spelled = plainly(text).replace(/^(.*)%$/, "($1)/100");
  const tokens = spelled.slice(0, 200).match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/g) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-"));) value += sign === "+" ? product() : -product();
    return value;
  }
  function product() {
    let value = power();
    for (let sign; (sign = take("*", "/")) || tokens[0] === "√";) value = sign === "/" ? value / power() : value * power();
    return value;
  }
  function power() {
    if (take("+")) return power();
    if (take("-")) return -power();
    if (take("√")) return Math.sqrt(power());
    const value = atom();
    return take("^") ? value ** power() : value;
  }
  function atom() {
    if (!take("(")) return Number(tokens.shift());
    const value = sum();
    return take(")") ? value : NaN;
  }
  const value = sum();
  return Number.isFinite(value) && !tokens.length ? value : null;
}
