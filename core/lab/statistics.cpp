#include "core/lab/statistics.h"

// Its own checks take a nearly singular matrix for a fault.
#define BOOST_UBLAS_NDEBUG

#include <QString>

#include <boost/math/statistics/bivariate_statistics.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <boost/numeric/ublas/lu.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bw {

namespace {

namespace ublas = boost::numeric::ublas;
using Rows = std::vector<Regression::Row>;

/// Standard errors. Neighbouring requests are not independent, so this is well over the usual 2.
constexpr double kClearlyShown = 4;
constexpr double kOutlierDeviations = 8;
/// Shares of the mean outcome: no measurement is finer than the first, and a term below the second is not worth
/// having.
constexpr double kFinestError = 0.002;
constexpr double kSmallestTerm = 0.005;
/// Keeps the equations solvable when two terms always move together.
constexpr double kRidge = 1e-9;

struct Solution {
    std::vector<double> coefficients;
    std::vector<double> strengths; // each coefficient in standard errors
};

double residualOf(const Regression::Row& row, const std::vector<double>& coefficients)
{
    return row.outcome - std::inner_product(row.terms.begin(), row.terms.end(), coefficients.begin(), 0.0);
}

ublas::matrix<double> inverseOf(ublas::matrix<double> matrix)
{
    ublas::permutation_matrix<std::size_t> pivots(matrix.size1());
    ublas::matrix<double> inverse = ublas::identity_matrix<double>(matrix.size1());
    ublas::lu_factorize(matrix, pivots);
    ublas::lu_substitute(matrix, pivots, inverse);
    return inverse;
}

Solution solve(const Rows& rows, const std::vector<std::size_t>& used)
{
    const auto count = static_cast<double>(rows.size());
    ublas::matrix<double> products = ublas::zero_matrix<double>(used.size());
    std::vector<double> moments(used.size());
    std::vector<double> means(used.size());
    double meanOutcome = 0;
    for (const auto& [terms, outcome] : rows) {
        meanOutcome += outcome / count;
        for (std::size_t one = 0; one < used.size(); ++one) {
            moments[one] += terms[used[one]] * outcome;
            means[one] += terms[used[one]] / count;
            for (std::size_t other = 0; other < used.size(); ++other)
                products(one, other) += terms[used[one]] * terms[used[other]];
        }
    }
    for (std::size_t one = 0; one < used.size(); ++one)
        products(one, one) += kRidge * (products(one, one) + 1);
    const ublas::matrix<double> inverse = inverseOf(products);

    Solution solution{std::vector<double>(rows.front().terms.size()), {}};
    for (std::size_t one = 0; one < used.size(); ++one) {
        for (std::size_t other = 0; other < used.size(); ++other)
            solution.coefficients[used[one]] += inverse(one, other) * moments[other];
    }
    double variance = std::pow(kFinestError * meanOutcome, 2);
    for (const Regression::Row& row : rows)
        variance +=
            std::pow(residualOf(row, solution.coefficients), 2) / std::max(count - std::ssize(used) * 1.0, 1.0);
    for (std::size_t one = 0; one < used.size(); ++one) {
        const double coefficient = solution.coefficients[used[one]];
        const bool matters = std::abs(coefficient * means[one]) > kSmallestTerm * meanOutcome;
        solution.strengths.push_back(matters ? coefficient / std::sqrt(variance * std::abs(inverse(one, one))) : 0);
    }
    return solution;
}

/// Drops the weakest term until all are clearly shown.
std::vector<double> solveWithClearTerms(const Rows& rows)
{
    std::vector<std::size_t> used(rows.front().terms.size());
    std::iota(used.begin(), used.end(), 0);
    for (;;) {
        const auto [coefficients, strengths] = solve(rows, used);
        if (used.size() == 1)
            return coefficients;
        const auto weakest = std::min_element(strengths.begin() + (used.front() == 0 ? 1 : 0), strengths.end());
        if (coefficients.front() < 0)
            used.erase(used.begin());
        else if (*weakest < kClearlyShown)
            used.erase(used.begin() + (weakest - strengths.begin()));
        else
            return coefficients;
    }
}

} // namespace

double quantile(std::vector<double> values, double share)
{
    if (values.empty())
        return 0;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

double meanOf(const std::vector<double>& values)
{
    return values.empty() ? 0 : boost::math::statistics::mean(values);
}

double medianDeviation(const std::vector<double>& values)
{
    const double middle = median(values);
    std::vector<double> distances = values;
    for (double& each : distances)
        each = std::abs(each - middle);
    return median(std::move(distances));
}

double correlation(const std::vector<double>& one, const std::vector<double>& other)
{
    const auto varies = [](const std::vector<double>& values) {
        return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    };
    return varies(one) && varies(other) ? boost::math::statistics::correlation_coefficient(one, other) : 0;
}

double tidy(double value)
{
    return QString::number(value, 'g', 3).toDouble();
}

std::vector<double> Regression::coefficients() const
{
    const std::vector<double> rough = solveWithClearTerms(m_rows);
    std::vector<double> residuals;
    residuals.reserve(m_rows.size());
    for (const Row& row : m_rows)
        residuals.push_back(residualOf(row, rough));
    const double middle = median(residuals);
    const double furthest = kOutlierDeviations * medianDeviation(residuals);
    Rows kept;
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        if (std::abs(residuals[index] - middle) <= furthest + kFinestError * m_rows[index].outcome)
            kept.push_back(m_rows[index]);
    }
    return kept.empty() ? rough : solveWithClearTerms(kept);
}

} // namespace bw
