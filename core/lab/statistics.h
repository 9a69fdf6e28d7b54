#pragma once

#include <vector>

namespace bw {

/// 0 if there are no values.
double quantile(std::vector<double> values, double share);
inline double median(std::vector<double> values)
{
    return quantile(std::move(values), 0.5);
}
double meanOf(const std::vector<double>& values);
/// The median distance from the median.
double medianDeviation(const std::vector<double>& values);
/// Pearson's; 0 if either does not vary.
double correlation(const std::vector<double>& one, const std::vector<double>& other);
/// To three significant digits, for a setting that people will read.
double tidy(double value);

/// Least squares, without outliers, for an outcome that is a sum of positive terms.
class Regression {
public:
    void add(std::vector<double> terms, double outcome) { m_rows.push_back({std::move(terms), outcome}); }
    /// One for each term. A term is 0 unless the data clearly shows it, but the first only has to be positive.
    [[nodiscard]] std::vector<double> coefficients() const;

    struct Row {
        std::vector<double> terms;
        double outcome;
    };

private:
    std::vector<Row> m_rows;
};

} // namespace bw
