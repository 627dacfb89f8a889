<odoo>
    <template id="cards">
        <p t-if="not forecasts" class="text-muted">
            No forecast yet. A product gets one within an hour of having stock, a sale or an order in a warehouse.
        </p>
        <div t-foreach="forecasts" t-as="forecast" class="o_shelfcast_card d-flex flex-wrap gap-4 border-bottom pb-2 mb-2">
            <div style="width: 240px">
                <h4 class="mb-2" t-out="forecast.sudo().warehouse_id.name"/>
                <div t-if="name_products" class="mb-2" t-out="forecast.product_id.display_name"/>
                <div class="d-flex justify-content-between">Cover <b t-out="forecast.cover"/></div>
                <div class="d-flex justify-content-between">
                    <span>Risk within <t t-out="forecast.risk_days"/> days</span>
                    <b t-att-class="'text-danger' if forecast.risk >= 0.5 else 'text-warning' if forecast.risk >= 0.1 else ''"
                       t-out="'{:.0%}'.format(forecast.risk)"/>
                </div>
                <div class="d-flex justify-content-between">
                    On hand <b><t t-out="'{:.10g}'.format(forecast.on_hand)"/> <t t-out="forecast.uom_id.name"/></b>
                </div>
                <div t-if="forecast.hold" class="small mt-2 text-warning">Not ordered: <t t-out="forecast.hold"/></div>
                <div t-attf-class="small mt-2 {{'text-danger fw-bold' if forecast.read_at &lt; old else 'text-muted'}}">
                    <div t-if="forecast.read_at &lt; old">Out of date</div>
                    Data from <t t-out="forecast.read_at" t-options="{'widget': 'datetime', 'hide_seconds': True}"/>
                </div>
            </div>
            <t t-set="chart" t-value="forecast._chart()"/>
            <svg viewBox="0 0 640 170" role="img" aria-label="Projected stock and risk" font-size="12" fill="#6c757d"
                 style="flex: 1 1 360px; max-width: 720px">
                <g t-foreach="chart['levels']" t-as="level">
                    <line x1="44" x2="596" t-att-y1="level[0]" t-att-y2="level[0]" stroke="#8884"/>
                    <text x="38" t-att-y="level[0] + 4" text-anchor="end" fill="#017e84" t-out="level[1]"/>
                    <text x="602" t-att-y="level[0] + 4" fill="#d23f3a" t-out="level[2]"/>
                </g>
                <text t-foreach="chart['days']" t-as="day" t-att-x="day[0]" y="147" text-anchor="middle"
                      t-out="day[1]" t-options="{'widget': 'date', 'format': 'd MMM'}"/>
                <polygon t-att-points="chart['area']" fill="#017e84" fill-opacity="0.12"/>
                <polyline t-att-points="chart['stock']" fill="none" stroke="#017e84" stroke-width="2"/>
                <polyline t-att-points="chart['risk']" fill="none" stroke="#d23f3a" stroke-width="1.5" stroke-dasharray="5 3"/>
                <text x="44" y="166" fill="#017e84">Projected stock, with confirmed orders only</text>
                <text x="596" y="166" fill="#d23f3a" text-anchor="end">Chance of having run out</text>
            </svg>
        </div>
        <p t-if="more" class="text-muted mt-2"><t t-out="more"/> more, with longer cover, are under Purchase, At Risk.</p>
    </template>
</odoo>
