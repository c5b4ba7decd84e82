// The glossary's terms for the signs in formulas.
import { assumed, term } from './term.ts';

export default [
  term(
    '⟨ ⟩',
    ['⟨ ⟩', '[⟨⟩]', 'The average of what is inside. The subscript says over what, such as the data or the model.'],
    ['⟨ ⟩', '[⟨⟩]', '括号内的量的平均值。下标说明对什么取平均，例如数据或模型。'],
  ),
  assumed(
    term(
      'P |',
      ['P(h ∣ v)', 'P\\(h ?[|] ?v₀?\\)', 'P is a probability. After a bar comes what is given.'],
      ['P(h ∣ v)', 'P\\(v ?[|] ?h\\)', 'P 表示概率。竖线后面是给定的条件。'],
    ),
  ),
  assumed(
    term(
      '∑ ∏',
      ['∑ and ∏', '∑', 'A sum, and a product, over whatever stands below it.'],
      ['∑ 与 ∏', '∏', '对下方所示的范围求和、求积。'],
    ),
  ),
  assumed(
    term(
      '⊤',
      ['ᵀ', 'ᵀ', 'Transposed: rows become columns, as with .T in NumPy.'],
      ['ᵀ', 'ᵀ', '转置：行变成列，即 NumPy 中的 .T。'],
    ),
  ),
  assumed(term('Δ', ['Δ', 'Δ', 'The change that one update makes.'], ['Δ', 'Δ', '一次更新带来的改变量。'])),
  assumed(term('∝', ['∝', '∝', 'Equal but for a constant factor.'], ['∝', '∝', '只差一个常数因子。'])),
  assumed(
    term(
      '∼ Bernoulli',
      ['∼ Bernoulli(p)', 'Bernoulli', 'Is drawn by chance: each unit is 1 with its probability p, and otherwise 0.'],
      ['∼ Bernoulli(p)', '伯努利', '随机抽取：每个单元以概率 p 取 1，否则取 0。'],
    ),
  ),
  assumed(
    term(
      'm N',
      ['m and N', '(?!)', 'The numbers of hidden units and of examples. In an update, m is the momentum.'],
      ['m 与 N', '(?!)', '隐藏单元的个数与样本的个数。在更新公式中，m 是动量。'],
    ),
  ),
];
